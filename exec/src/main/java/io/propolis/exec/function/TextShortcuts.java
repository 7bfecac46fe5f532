package io.propolis.exec.function;

import static io.propolis.exec.function.Kind.FIXED_TEXT;
import static io.propolis.exec.function.Kind.INTEGER;
import static io.propolis.exec.function.Kind.TEXT;

import java.security.MessageDigest;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Functions that cut, search and pad text. Those that count characters leave to Hive a text with
 * one beyond U+FFFF, which Java takes for two.
 */
final class TextShortcuts {
  /** Longer padding is no row's ordinary business. */
  private static final int MAX_PADDED = 1 << 16;

  private TextShortcuts() {}

  /** A {@link Shortcut} that is given its first operand as a string. */
  interface OfString {
    boolean compute(String text, int row, Result result);
  }

  static Shortcut ofString(Call call, OfString function) {
    Operand first = call.get(0);
    return (row, result) -> {
      String text = first.string(row);
      return text != null && function.compute(text, row, result);
    };
  }

  /** {@code substr}, unless its bounds are constants, for which Hive has quick code. */
  static @Nullable Shortcut substring(Call call) {
    boolean hasLength = call.takes(TEXT, INTEGER, INTEGER);
    if (!(hasLength || call.takes(TEXT, INTEGER))
        || call.operands.stream().skip(1).allMatch(Operand::isFixed)) {
      return null;
    }
    return ofString(
        call,
        (text, row, result) -> {
          long position = call.get(1).number(row);
          long length = hasLength ? call.get(2).number(row) : Integer.MAX_VALUE;
          if (!isInt(position) || !isInt(length) || hasPair(text)) {
            return false;
          }
          if (length <= 0 || Math.abs(position) > text.length()) {
            return result.set(row, "");
          }
          long start = position < 0 ? text.length() + position : Math.max(0, position - 1);
          return result.set(
              row, text.substring((int) start, (int) Math.min(text.length(), start + length)));
        });
  }

  private static boolean hasPair(String text) {
    return text.codePointCount(0, text.length()) < text.length();
  }

  private static boolean isInt(long value) {
    return -Integer.MAX_VALUE <= value && value <= Integer.MAX_VALUE;
  }

  /** {@code replace}. */
  static @Nullable Shortcut replace(Call call) {
    if (!call.takes(TEXT, FIXED_TEXT, FIXED_TEXT)) {
      return null;
    }
    String sought = call.get(1).fixedText();
    String replacement = call.get(2).fixedText();
    return ofString(
        call, (text, row, result) -> result.set(row, text.replace(sought, replacement)));
  }

  /** {@code instr}. Hive's versions differ on where the empty string is. */
  static @Nullable Shortcut position(Call call) {
    if (!call.takes(TEXT, TEXT)) {
      return null;
    }
    return ofString(
        call,
        (text, row, result) -> {
          String sought = call.get(1).string(row);
          return sought != null
              && !sought.isEmpty()
              && !hasPair(text)
              && result.set(row, text.indexOf(sought) + 1L);
        });
  }

  /** {@code md5}. */
  static @Nullable Shortcut md5(Call call) {
    if (!call.takes(TEXT)) {
      return null;
    }
    Operand text = call.get(0);
    MessageDigest digest = DigestUtils.getMd5Digest();
    return (row, result) -> {
      if (text.length(row) == 0 || !text.isUtf8(row)) {
        return false;
      }
      digest.update(text.bytes(row), text.start(row), text.length(row));
      return result.set(row, Hex.encodeHexString(digest.digest()));
    };
  }

  /** {@code lpad} and {@code rpad}, of text or of an integer. */
  static @Nullable Shortcut pad(Call call, boolean onLeft) {
    boolean isNumber = call.takes(INTEGER, INTEGER, FIXED_TEXT);
    if (!(isNumber || call.takes(TEXT, INTEGER, FIXED_TEXT)) || call.get(2).length(0) == 0) {
      return null;
    }
    String padding = call.get(2).fixedText();
    StringBuilder padded = new StringBuilder();
    return (row, result) -> {
      String text = isNumber ? Long.toString(call.get(0).number(row)) : call.get(0).string(row);
      long length = call.get(1).number(row);
      if (text == null || length < 0 || length > MAX_PADDED || hasPair(text) || hasPair(padding)) {
        return false;
      }
      padded.setLength(0);
      for (int i = 0; i < length - text.length(); i++) {
        padded.append(padding.charAt(i % padding.length()));
      }
      padded.insert(onLeft ? padded.length() : 0, text).setLength((int) length);
      return result.set(row, padded.toString());
    };
  }
}
