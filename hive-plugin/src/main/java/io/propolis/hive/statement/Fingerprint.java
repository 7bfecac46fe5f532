package io.propolis.hive.statement;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a recurring statement: a hash of its words, without what changes from one run to the next.
 * That is literals, the length of a list of them, and dates in names, as in {@code tmp_20260107}.
 * Letter case, spacing, comments, backquotes and a leading EXPLAIN do not count either.
 *
 * <p>Administrators keep fingerprints in their files, so one that has named a text must always name
 * it. That is why Hive's lexer, which differs between versions, is not used.
 */
public final class Fingerprint {
  private static final String LITERAL = "?";

  /** Possessive, so that a long token does not exhaust the stack. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<skipped>[\\s\\h;]++|--[^\\n\\r]*+|/\\*(?!\\+).*?\\*/)"
              + "|(?<literal>'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\""
              + "|(?:(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[-+]?\\d++)?(?:bd|[lsydf])?|true|false)\\b)"
              + "|`(?<name>[^`]*+)`|\\w++|.",
          Pattern.DOTALL);

  private static final Pattern PADDED_DATE = Pattern.compile("\\d{4}_\\d\\d_\\d\\d(?!\\d)|\\d{6,}");
  private static final Pattern ANY_DATE =
      Pattern.compile(PADDED_DATE + "|(?<!\\d)(?:19|20)\\d\\d_[01]?\\d_[0-3]?\\d(?!\\d)");

  private static final List<String> EXPLAIN_OPTIONS =
      Arrays.asList(
          ("cbo cost joincost extended formatted logical ast ddl vectorization only summary"
                  + " operator expression detail dependency authorization locks analyze"
                  + " reoptimization debug")
              .split(" "));

  private static final List<String> LIST = Arrays.asList(LITERAL, ",", LITERAL);
  private static final List<String> ROWS = Arrays.asList("(", LITERAL, ")", ",", "(", LITERAL, ")");
  private static final List<String> NEGATIVE = Arrays.asList("-", LITERAL);

  private Fingerprint() {}

  /** Returns 16 hexadecimal digits for a statement whose variables are filled in. */
  public static String of(String sql) {
    return hash(sql, ANY_DATE);
  }

  /** Returns what it was while a date such as {@code 2026_6_29} still counted. */
  static String former(String sql) {
    return hash(sql, PADDED_DATE);
  }

  private static String hash(String sql, Pattern dateInName) {
    List<String> words = words(sql.toLowerCase(Locale.ROOT), dateInName);
    int start = 0;
    if (!words.isEmpty() && words.get(0).equals("explain")) {
      do {
        start++;
      } while (start < words.size() && EXPLAIN_OPTIONS.contains(words.get(start)));
    }
    String text = String.join(" ", words.subList(start, words.size()));
    UUID hash = UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    return String.format("%016x", hash.getMostSignificantBits() ^ hash.getLeastSignificantBits());
  }

  private static List<String> words(String sql, Pattern dateInName) {
    List<String> words = new ArrayList<>();
    Matcher token = TOKEN.matcher(sql);
    while (token.find()) {
      if (token.group("literal") != null) {
        words.add(LITERAL);
        shorten(words, NEGATIVE, Collections.singletonList(LITERAL));
        shorten(words, LIST, Collections.singletonList(LITERAL));
      } else if (token.group("skipped") == null) {
        String word = token.group("name") == null ? token.group() : token.group("name");
        words.add(dateInName.matcher(word).replaceAll("#"));
        shorten(words, ROWS, ROWS.subList(0, 3));
      }
    }
    return words;
  }

  private static void shorten(List<String> words, List<String> ending, List<String> replacement) {
    List<String> last = words.subList(Math.max(0, words.size() - ending.size()), words.size());
    if (last.equals(ending)) {
      last.clear();
      words.addAll(replacement);
    }
  }
}
