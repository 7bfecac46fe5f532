package io.propolis.exec.function;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads the times on which all of Hive's parsers and calendars agree: from the year 1900 to 9999,
 * and as text only in the forms {@code 2026-01-07}, {@code 2026-01-07 08:30:00} and {@code
 * 2026-01-07 08:30:00.5}. Each method returns null for any other.
 */
public final class PlainTimes {
  static final String TO_SECONDS = "yyyy-MM-dd HH:mm:ss";
  static final TimePattern DATE = Objects.requireNonNull(TimePattern.of("yyyy-MM-dd"));
  static final TimePattern SECONDS = Objects.requireNonNull(TimePattern.of(TO_SECONDS));

  private static final int FIRST_YEAR = 1900;
  private static final int LAST_YEAR = 9999;
  private static final long FIRST_DAY = LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(LAST_YEAR, 12, 31).toEpochDay();
  private static final int SECONDS_PER_DAY = 24 * 60 * 60;
  private static final int NANO_DIGITS = 9;

  private PlainTimes() {}

  static boolean isPlain(int year) {
    return FIRST_YEAR <= year && year <= LAST_YEAR;
  }

  static boolean isPlainDay(long day) {
    return FIRST_DAY <= day && day <= LAST_DAY;
  }

  /** Takes an operand of the kind {@link Kind#TIME}. */
  static @Nullable LocalDateTime read(Operand time, int row) {
    switch (time.category) {
      case DATE:
        long day = time.number(row);
        return isPlainDay(day) ? LocalDate.ofEpochDay(day).atStartOfDay() : null;
      case TIMESTAMP:
        TimestampColumnVector times = time.timestamps();
        int at = time.at(row);
        return ofSecond(Math.floorDiv(times.time[at], 1000L), times.nanos[at]);
      default:
        return parse(time.bytes(row), time.start(row), time.length(row));
    }
  }

  /** Returns the time in UTC. */
  static @Nullable LocalDateTime ofSecond(long second, int nanos) {
    return isPlainDay(Math.floorDiv(second, (long) SECONDS_PER_DAY))
        ? LocalDateTime.ofEpochSecond(second, nanos, ZoneOffset.UTC)
        : null;
  }

  /** Reads text. */
  public static @Nullable LocalDateTime parse(byte[] text, int start, int length) {
    if (length == DATE.length()) {
      return DATE.parse(text, start);
    }
    LocalDateTime time = length < SECONDS.length() ? null : SECONDS.parse(text, start);
    if (time == null || length == SECONDS.length()) {
      return time;
    }
    int point = start + SECONDS.length();
    int digits = length - SECONDS.length() - 1;
    if (text[point] != '.' || digits < 1 || digits > NANO_DIGITS) {
      return null;
    }
    int nanos = 0;
    for (int i = 1; i <= NANO_DIGITS; i++) {
      int digit = i <= digits ? text[point + i] - '0' : 0;
      if (digit < 0 || digit > 9) {
        return null;
      }
      nanos = nanos * 10 + digit;
    }
    return time.withNano(nanos);
  }

  /** A {@link Shortcut} that is given its first operand as a time. */
  interface OfTime {
    boolean compute(LocalDateTime time, int row, Result result);
  }

  static Shortcut ofTime(Call call, OfTime function) {
    Operand first = call.get(0);
    return (row, result) -> {
      LocalDateTime time = read(first, row);
      return time != null && function.compute(time, row, result);
    };
  }
}
