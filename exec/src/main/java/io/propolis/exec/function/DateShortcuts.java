package io.propolis.exec.function;

import static io.propolis.exec.function.Kind.DATE;
import static io.propolis.exec.function.Kind.INTEGER;
import static io.propolis.exec.function.Kind.TEXT;
import static io.propolis.exec.function.Kind.TIME;
import static io.propolis.exec.function.Kind.TIMESTAMP;
import static io.propolis.exec.function.PlainTimes.ofTime;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import io.propolis.exec.column.Buffer;
import java.time.LocalDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The functions of times that need no time zone. Hive takes microseconds to read a time from text,
 * or to write one. Where there is no text, its vectorized code is quick, and stays.
 */
final class DateShortcuts {
  private DateShortcuts() {}

  /** {@code to_date}, and the cast. */
  static @Nullable Shortcut toDate(Call call) {
    return call.takes(TEXT)
        ? ofTime(call, (time, row, result) -> result.set(row, dayOf(time)))
        : null;
  }

  /** The cast to TIMESTAMP. */
  static @Nullable Shortcut toTimestamp(Call call) {
    return call.takes(TEXT) ? ofTime(call, (time, row, result) -> result.set(row, time)) : null;
  }

  /** The cast to STRING. A fraction of a second has no zeros at its end. */
  static @Nullable Shortcut toText(Call call) {
    if (!call.takes(DATE) && !call.takes(TIMESTAMP)) {
      return null;
    }
    TimePattern pattern = call.takes(DATE) ? PlainTimes.DATE : PlainTimes.SECONDS;
    Buffer text = new Buffer();
    return ofTime(
        call,
        (time, row, result) -> {
          pattern.format(time, text);
          int rest = time.get(NANO_OF_SECOND);
          if (rest > 0) {
            append(text, '.');
          }
          for (int unit = 100_000_000; rest > 0; rest %= unit, unit /= 10) {
            append(text, '0' + rest / unit);
          }
          return result.set(row, text);
        });
  }

  private static void append(Buffer text, int character) {
    int at = text.extend(1);
    text.data[at] = (byte) character;
  }

  /** {@code year} and its kin. */
  static @Nullable Shortcut field(Call call, ToIntFunction<LocalDateTime> field) {
    return call.takes(TEXT)
        ? ofTime(call, (time, row, result) -> result.set(row, field.applyAsInt(time)))
        : null;
  }

  /** {@code datediff}. */
  static @Nullable Shortcut difference(Call call) {
    if (!call.takes(TIME, TIME)
        || call.operands.stream().noneMatch(it -> it.is(TEXT) && !it.isFixed())) {
      return null;
    }
    return ofTime(
        call,
        (end, row, result) -> {
          LocalDateTime start = PlainTimes.read(call.get(1), row);
          return start != null && result.set(row, dayOf(end) - dayOf(start));
        });
  }

  /** {@code date_add} and {@code date_sub}. */
  static @Nullable Shortcut addDays(Call call, int sign) {
    if (!call.takes(TEXT, INTEGER) || call.get(0).isFixed()) {
      return null;
    }
    return ofTime(
        call,
        (time, row, result) -> {
          long day = dayOf(time) + sign * call.get(1).number(row);
          return PlainTimes.isPlainDay(day) && result.set(row, day);
        });
  }

  /** {@code add_months}, which takes the end of a month to the end of another. */
  static @Nullable Shortcut addMonths(Call call) {
    if (!call.takes(TIME, INTEGER) || call.get(1).bits() > Integer.SIZE) {
      return null;
    }
    Buffer text = new Buffer();
    return ofTime(
        call,
        (time, row, result) -> {
          LocalDateTime moved = time.plusMonths(call.get(1).number(row));
          LocalDateTime day = time.equals(endOfMonth(time)) ? endOfMonth(moved) : moved;
          return PlainTimes.isPlain(day.getYear())
              && result.set(row, PlainTimes.DATE.format(day, text));
        });
  }

  /** {@code last_day}. */
  static @Nullable Shortcut lastDay(Call call) {
    Buffer text = new Buffer();
    return call.takes(TIME)
        ? ofTime(
            call,
            (time, row, result) -> result.set(row, PlainTimes.DATE.format(endOfMonth(time), text)))
        : null;
  }

  private static LocalDateTime endOfMonth(LocalDateTime time) {
    return time.with(TemporalAdjusters.lastDayOfMonth());
  }

  private static long dayOf(LocalDateTime time) {
    return time.toLocalDate().toEpochDay();
  }
}
