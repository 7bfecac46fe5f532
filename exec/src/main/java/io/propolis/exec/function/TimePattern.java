package io.propolis.exec.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.exec.column.Buffer;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern of numbers with fixed widths, such as {@code yyyy-MM-dd HH:mm}, on bytes. */
final class TimePattern {
  private static final List<String> FIELDS =
      Arrays.asList("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS");
  private static final int YEAR = 0;
  private static final int MONTH = 1;
  private static final int DAY = 2;
  private static final int HOUR = 3;
  private static final int MINUTE = 4;
  private static final int SECOND = 5;
  private static final int MILLI = 6;
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** A run of one letter, or what both of Java's formatters take literally. */
  private static final Pattern PART =
      Pattern.compile("(([a-zA-Z])\\2*)|'(T)'(?!')|([-:/ ._,0-9\\p{IsHan}])");

  /** The text of any time, with {@code 0xFF}, which UTF-8 never has, for each digit of a field. */
  private final byte[] template;

  /** Where each field starts in it, or -1. */
  private final int[] starts;

  private TimePattern(byte[] template, int[] starts) {
    this.template = template;
    this.starts = starts;
  }

  /** Returns null for a pattern that has anything else, or a field twice. */
  static @Nullable TimePattern of(String pattern) {
    Buffer template = new Buffer();
    int[] starts = new int[FIELDS.size()];
    Arrays.fill(starts, -1);
    Matcher part = PART.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = part.end()) {
      if (!part.region(at, pattern.length()).lookingAt()) {
        return null;
      }
      byte[] bytes = (part.group(3) == null ? part.group() : part.group(3)).getBytes(UTF_8);
      if (part.group(1) != null) {
        int field = FIELDS.indexOf(part.group(1));
        if (field < 0 || starts[field] >= 0) {
          return null;
        }
        starts[field] = template.limit;
        Arrays.fill(bytes, (byte) -1);
      }
      template.put(bytes, 0, bytes.length);
    }
    return new TimePattern(Arrays.copyOf(template.data, template.limit), starts);
  }

  int length() {
    return template.length;
  }

  /** Replaces the content of a buffer. The year must have four digits. */
  Buffer format(LocalDateTime time, Buffer text) {
    text.clear();
    text.put(template, 0, template.length);
    write(text.data, YEAR, time.getYear());
    write(text.data, MONTH, time.getMonthValue());
    write(text.data, DAY, time.getDayOfMonth());
    write(text.data, HOUR, time.getHour());
    write(text.data, MINUTE, time.getMinute());
    write(text.data, SECOND, time.getSecond());
    write(text.data, MILLI, time.getNano() / NANOS_PER_MILLI);
    return text;
  }

  private void write(byte[] text, int field, int value) {
    int start = starts[field];
    int rest = value;
    for (int i = start + widthOf(field) - 1; start >= 0 && i >= start; i--, rest /= 10) {
      text[i] = (byte) ('0' + rest % 10);
    }
  }

  /** Reads {@link #length} bytes. Returns null unless they are just such a time, and it exists. */
  @Nullable LocalDateTime parse(byte[] text, int start) {
    for (int i = 0; i < template.length; i++) {
      byte found = text[start + i];
      if (template[i] == -1 ? found < '0' || found > '9' : found != template[i]) {
        return null;
      }
    }
    int year = read(text, start, YEAR);
    int month = read(text, start, MONTH);
    int day = read(text, start, DAY);
    int hour = read(text, start, HOUR);
    int minute = read(text, start, MINUTE);
    int second = read(text, start, SECOND);
    if (!PlainTimes.isPlain(year) || !exists(year, month, day)) {
      return null;
    }
    int nanos = read(text, start, MILLI) * NANOS_PER_MILLI;
    return hour < 24 && minute < 60 && second < 60
        ? LocalDateTime.of(year, month, day, hour, minute, second, nanos)
        : null;
  }

  private static boolean exists(int year, int month, int day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of(month).length(Year.isLeap(year));
  }

  private int read(byte[] text, int start, int field) {
    int value = 0;
    for (int i = 0; starts[field] >= 0 && i < widthOf(field); i++) {
      value = value * 10 + text[start + starts[field] + i] - '0';
    }
    return value;
  }

  private static int widthOf(int field) {
    return field == YEAR ? 4 : field == MILLI ? 3 : 2;
  }
}
