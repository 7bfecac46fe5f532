package io.propolis.exec.nested;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Finds some members of a JSON object in its bytes, and builds nothing. It knows only strict JSON
 * of modest size, which every version of Hive's parser accepts, and gives up on all else.
 *
 * <p>Hive's {@code json_tuple} parses a value and prints it again. A value is <em>verbatim</em> if
 * that is known to give the same bytes, but for the quotes of a string.
 */
final class JsonMembers {
  static final int ABSENT = -1;

  // All are far below the limits of Hive's parser.
  private static final int MAX_DOCUMENT = 1 << 22;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_TOKEN = 256;

  /** The most keys of an inner object that are compared with each other. */
  private static final int MAX_KEYS = 128;

  private static final byte[] NULL = {'n', 'u', 'l', 'l'};
  private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
  private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};

  // For each name: where its member starts, or ABSENT, where its value starts, and where both end.
  final int[] members;
  final int[] values;
  final int[] ends;
  final boolean[] isVerbatim;

  private final byte[][] names;
  private final int[] keyHashes = new int[MAX_KEYS];
  private int keyCount;
  private byte[] data = new byte[0];
  private int at;
  private int end;

  /** Whether the value that is being read is wanted, and verbatim so far. */
  private boolean verbatim;

  JsonMembers(List<String> names) {
    this.names =
        names.stream().map(name -> name.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
    members = new int[names.size()];
    values = new int[names.size()];
    ends = new int[names.size()];
    isVerbatim = new boolean[names.size()];
  }

  /** Returns false if it gives up. Of two members with one name, the last counts. */
  boolean scan(byte[] document, int start, int length) {
    data = document;
    at = start;
    end = start + length;
    Arrays.fill(members, ABSENT);
    if (length > MAX_DOCUMENT || !take('{')) {
      return false;
    }
    if (!take('}')) {
      do {
        if (!member()) {
          return false;
        }
      } while (take(','));
      if (!take('}')) {
        return false;
      }
    }
    skipSpace();
    return at == end;
  }

  private boolean member() {
    skipSpace();
    int member = at;
    verbatim = true;
    if (!key() || !verbatim) {
      return false;
    }
    int keyLength = at - member - 2;
    int name = nameOf(member + 1, keyLength, 0);
    if (!take(':')) {
      return false;
    }
    skipSpace();
    int value = at;
    verbatim = name != ABSENT;
    keyCount = 0;
    if (!value(0)) {
      return false;
    }
    for (; name != ABSENT; name = nameOf(member + 1, keyLength, name + 1)) {
      members[name] = data[value] == 'n' ? ABSENT : member;
      values[name] = value;
      ends[name] = at;
      isVerbatim[name] = verbatim;
    }
    return true;
  }

  private int nameOf(int key, int length, int first) {
    for (int i = first; i < names.length; i++) {
      if (names[i].length == length && holds(key, names[i])) {
        return i;
      }
    }
    return ABSENT;
  }

  private boolean holds(int place, byte[] word) {
    for (int i = 0; i < word.length; i++) {
      if (place + i >= end || data[place + i] != word[i]) {
        return false;
      }
    }
    return true;
  }

  private boolean value(int depth) {
    skipSpace();
    switch (peek()) {
      case '"':
        return string();
      case '{':
        return depth < MAX_DEPTH && object(depth + 1);
      case '[':
        return depth < MAX_DEPTH && array(depth + 1);
      case 'n':
        return word(NULL);
      case 't':
        return word(TRUE);
      case 'f':
        return word(FALSE);
      default:
        return number();
    }
  }

  private boolean object(int depth) {
    at++;
    if (take('}')) {
      return true;
    }
    int outerKeys = keyCount;
    do {
      skipSpace();
      int key = at;
      if (!key()) {
        return false;
      }
      verbatim = verbatim && isNewKey(key, outerKeys);
      if (!take(':') || !value(depth)) {
        return false;
      }
    } while (take(','));
    keyCount = outerKeys;
    return take('}');
  }

  /** Hive prints a repeated key once. */
  private boolean isNewKey(int key, int outerKeys) {
    int hash = 0;
    for (int i = key; i < at; i++) {
      hash = hash * 31 + data[i];
    }
    for (int i = outerKeys; i < keyCount; i++) {
      if (keyHashes[i] == hash) {
        return false;
      }
    }
    if (keyCount == MAX_KEYS) {
      return false;
    }
    keyHashes[keyCount++] = hash;
    return true;
  }

  private boolean array(int depth) {
    at++;
    if (take(']')) {
      return true;
    }
    do {
      if (!value(depth)) {
        return false;
      }
    } while (take(','));
    return take(']');
  }

  private boolean key() {
    int start = at;
    return peek() == '"' && string() && at - start <= MAX_TOKEN;
  }

  private boolean string() {
    byte[] bytes = data;
    for (int i = at + 1; i < end; ) {
      byte next = bytes[i++];
      if (next == '"') {
        at = i;
        return true;
      }
      if (next < ' ' || next == '\\') {
        at = i;
        if (next < 0) {
          character(next & 0xFF);
        } else if (next != '\\' || !escape()) {
          return false;
        }
        i = at;
      }
    }
    return false;
  }

  /** Only well-formed UTF-8 below U+10000 is verbatim. */
  private void character(int lead) {
    int more = lead >= 0xE0 ? 2 : 1;
    int low = lead == 0xE0 ? 0xA0 : 0x80;
    int high = lead == 0xED ? 0x9F : 0xBF;
    verbatim &= lead >= 0xC2 && lead <= 0xEF && peek() >= low && peek() <= high;
    for (; more > 0 && (peek() & 0xC0) == 0x80; more--) {
      at++;
    }
    verbatim &= more == 0;
  }

  private boolean escape() {
    verbatim = false;
    int kind = peek();
    at++;
    for (int i = 0; kind == 'u' && i < 4; i++, at++) {
      if ("0123456789abcdefABCDEF".indexOf(peek()) < 0) {
        return false;
      }
    }
    return "\"\\/bfnrtu".indexOf(kind) >= 0;
  }

  private boolean word(byte[] word) {
    at += word.length;
    return holds(at - word.length, word);
  }

  private boolean number() {
    int start = at;
    boolean isNegative = takeNext('-');
    boolean isZero = takeNext('0');
    if (!isZero && !digits()) {
      return false;
    }
    int integerEnd = at;
    if (takeNext('.') && !digits()) {
      return false;
    }
    if (takeNext('e') || takeNext('E')) {
      at += peek() == '+' || peek() == '-' ? 1 : 0;
      if (!digits()) {
        return false;
      }
    }
    if (at == integerEnd) {
      verbatim &= !(isNegative && isZero);
    } else if (verbatim) {
      String written = new String(data, start, at - start, StandardCharsets.US_ASCII);
      verbatim = Double.toString(Double.parseDouble(written)).equals(written);
    }
    return at - start <= MAX_TOKEN;
  }

  private boolean digits() {
    int start = at;
    while (peek() >= '0' && peek() <= '9') {
      at++;
    }
    return at > start;
  }

  private boolean take(char mark) {
    skipSpace();
    return takeNext(mark);
  }

  private boolean takeNext(char mark) {
    boolean isThere = peek() == mark;
    at += isThere ? 1 : 0;
    return isThere;
  }

  private void skipSpace() {
    for (int next = peek(); next == ' ' || next == '\n' || next == '\t' || next == '\r'; ) {
      verbatim = false;
      at++;
      next = peek();
    }
  }

  /** Gives zero at the end, which no token has. */
  private int peek() {
    return at < end ? data[at] & 0xFF : 0;
  }
}
