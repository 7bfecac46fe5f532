package io.propolis.exec.function;

import static io.propolis.exec.function.Kind.FIXED_INTEGER;
import static io.propolis.exec.function.Kind.FIXED_TEXT;
import static io.propolis.exec.function.Kind.TEXT;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The functions of a constant regular expression. They use Java's engine, as Hive's do. */
final class PatternShortcuts {
  /** A pattern that matches just one ASCII character, which is its last. */
  private static final Pattern ONE_CHARACTER =
      Pattern.compile("[\\p{ASCII}&&[^.$|()\\[{^?*+\\\\]]|\\\\\\p{Punct}");

  private PatternShortcuts() {}

  /** {@code regexp_extract}. */
  static @Nullable Shortcut extract(Call call) {
    boolean namesGroup = call.takes(TEXT, FIXED_TEXT, FIXED_INTEGER);
    Pattern pattern =
        namesGroup || call.takes(TEXT, FIXED_TEXT) ? compile(call.get(1).fixedText()) : null;
    if (pattern == null) {
      return null;
    }
    Matcher matcher = pattern.matcher("");
    long group = namesGroup ? call.get(2).number(0) : 1;
    if (group < 0 || group > matcher.groupCount()) {
      return null;
    }
    return TextShortcuts.ofString(
        call,
        (text, row, result) ->
            result.set(row, matcher.reset(text).find() ? matcher.group((int) group) : ""));
  }

  /** {@code regexp_replace}. */
  static @Nullable Shortcut replace(Call call) {
    Pattern pattern =
        call.takes(TEXT, FIXED_TEXT, FIXED_TEXT) ? compile(call.get(1).fixedText()) : null;
    if (pattern == null) {
      return null;
    }
    Matcher matcher = pattern.matcher("");
    String replacement = call.get(2).fixedText();
    return TextShortcuts.ofString(
        call,
        (text, row, result) -> {
          try {
            return result.set(row, matcher.reset(text).replaceAll(replacement));
          } catch (IllegalArgumentException | IndexOutOfBoundsException badReplacement) {
            return false;
          }
        });
  }

  /** {@code split}. */
  static @Nullable Shortcut split(Call call) {
    Pattern pattern = call.takes(TEXT, FIXED_TEXT) ? compile(call.get(1).fixedText()) : null;
    if (pattern == null) {
      return null;
    }
    String source = pattern.pattern();
    if (isOneCharacter(source)) {
      return splitAt(call.get(0), (byte) source.charAt(source.length() - 1));
    }
    return TextShortcuts.ofString(
        call,
        (text, row, result) -> {
          result.setEmpty(row);
          for (String piece : pattern.split(text, -1)) {
            result.addElement(row, piece);
          }
          return true;
        });
  }

  private static Shortcut splitAt(Operand text, byte separator) {
    return (row, result) -> {
      if (!text.isUtf8(row)) {
        return false;
      }
      byte[] bytes = text.bytes(row);
      int from = text.start(row);
      int end = from + text.length(row);
      result.setEmpty(row);
      for (int i = from; i <= end; i++) {
        if (i == end || bytes[i] == separator) {
          result.addElement(row, bytes, from, i - from);
          from = i + 1;
        }
      }
      return true;
    };
  }

  /** {@code str_to_map} at single characters. Hive makes an empty map of NULL. */
  static @Nullable Shortcut toMap(Call call) {
    boolean isPlain = call.takes(TEXT);
    if (!isPlain && !call.takes(TEXT, FIXED_TEXT, FIXED_TEXT)) {
      return null;
    }
    String betweenEntries = isPlain ? "," : call.get(1).fixedText();
    String afterKey = isPlain ? ":" : call.get(2).fixedText();
    if (!isOneCharacter(betweenEntries) || !isOneCharacter(afterKey)) {
      return null;
    }
    Operand operand = call.get(0);
    return (Shortcut.OfNulls)
        (row, result) -> {
          String text = operand.isNull(row) ? null : operand.string(row);
          if (text == null) {
            return false;
          }
          Map<String, @Nullable String> entries = new LinkedHashMap<>();
          for (String entry : text.split(betweenEntries, 0)) {
            String[] parts = entry.split(afterKey, 2);
            entries.put(parts.length < 2 ? entry : parts[0], parts.length < 2 ? null : parts[1]);
          }
          result.setEmpty(row);
          entries.forEach((key, value) -> result.addEntry(row, key, value));
          return true;
        };
  }

  private static boolean isOneCharacter(String pattern) {
    return ONE_CHARACTER.matcher(pattern).matches();
  }

  /** Returns null for a pattern that Hive is to complain about. */
  private static @Nullable Pattern compile(String pattern) {
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      return null;
    }
  }
}
