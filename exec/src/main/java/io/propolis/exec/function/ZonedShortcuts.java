package io.propolis.exec.function;

import static io.propolis.exec.function.Kind.FIXED_TEXT;
import static io.propolis.exec.function.Kind.INTEGER;
import static io.propolis.exec.function.Kind.TEXT;
import static io.propolis.exec.function.Kind.TIME;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.exec.column.Buffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.udf.generic.InstantFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The functions of times that follow a time zone. Three of them also follow {@code
 * hive.datetime.formatter}, its resolver style and the JVM's locale. So a {@link TimePattern} is
 * used only if Hive's own formatter treats a sample as it does.
 */
final class ZonedShortcuts {
  private static final LocalDateTime SAMPLE =
      LocalDateTime.of(2021, 7, 19, 16, 43, 58, 271_900_000);

  private ZonedShortcuts() {}

  /** {@code date_format}. */
  static @Nullable Shortcut format(Call call) {
    if (!call.takes(TIME, FIXED_TEXT)) {
      return null;
    }
    Formatter formatter = new Formatter(call, call.get(1).fixedText());
    return PlainTimes.ofTime(
        call,
        (time, row, result) -> {
          Instant instant = formatter.zone.instantOf(time);
          return instant != null && formatter.write(time, instant, row, result);
        });
  }

  /** {@code from_unixtime}. */
  static @Nullable Shortcut fromUnixTime(Call call) {
    if (!call.takes(INTEGER) && !call.takes(INTEGER, FIXED_TEXT)) {
      return null;
    }
    Formatter formatter =
        new Formatter(call, call.takes(INTEGER) ? PlainTimes.TO_SECONDS : call.get(1).fixedText());
    if (formatter.plain == null) {
      return null;
    }
    return (row, result) -> {
      long second = call.get(0).number(row);
      LocalDateTime time = formatter.zone.fromUtc(PlainTimes.ofSecond(second, 0));
      return time != null && formatter.write(time, Instant.ofEpochSecond(second), row, result);
    };
  }

  /** {@code unix_timestamp} of text. */
  static @Nullable Shortcut toUnixTime(Call call) {
    boolean hasPattern = call.takes(TEXT, FIXED_TEXT);
    if (!hasPattern && !call.takes(TEXT)) {
      return null;
    }
    String source = hasPattern ? call.get(1).fixedText() : PlainTimes.TO_SECONDS;
    TimePattern pattern = TimePattern.of(source);
    Zone zone = Zone.local(call.conf);
    if (pattern == null || !parsesAlike(call, pattern, hasPattern ? source : null)) {
      return null;
    }
    Operand text = call.get(0);
    return (row, result) -> {
      LocalDateTime time =
          text.length(row) == pattern.length()
              ? pattern.parse(text.bytes(row), text.start(row))
              : null;
      Instant instant = time == null ? null : zone.instantOf(time);
      return instant != null && result.set(row, instant.getEpochSecond());
    };
  }

  private static boolean parsesAlike(Call call, TimePattern pattern, @Nullable String source) {
    Buffer sample = pattern.format(SAMPLE, new Buffer());
    LocalDateTime time = pattern.parse(sample.data, 0);
    InstantFormatter hive = InstantFormatter.ofConfiguration(call.conf);
    return time != null
        && holds(
            () ->
                (source == null ? hive.parse(textOf(sample)) : hive.parse(textOf(sample), source))
                    .equals(Zone.local(call.conf).instantOf(time)));
  }

  /** {@code from_utc_timestamp} and {@code to_utc_timestamp}. A BIGINT counts milliseconds. */
  static @Nullable Shortcut shift(Call call, boolean fromUtc) {
    boolean isMillis = call.takes(INTEGER, FIXED_TEXT) && call.get(0).bits() == Long.SIZE;
    Zone zone =
        isMillis || call.takes(TIME, FIXED_TEXT) ? Zone.named(call.get(1).fixedText()) : null;
    if (zone == null) {
      return null;
    }
    Operand first = call.get(0);
    IntFunction<@Nullable LocalDateTime> reader =
        row ->
            isMillis ? inUtc(Instant.ofEpochMilli(first.number(row))) : PlainTimes.read(first, row);
    return (row, result) -> {
      LocalDateTime time = reader.apply(row);
      if (time != null) {
        time = fromUtc ? zone.fromUtc(time) : inUtc(zone.instantOf(time));
      }
      return time != null && result.set(row, time);
    };
  }

  private static @Nullable LocalDateTime inUtc(@Nullable Instant instant) {
    return instant == null
        ? null
        : PlainTimes.ofSecond(instant.getEpochSecond(), instant.getNano());
  }

  private static String textOf(Buffer text) {
    return new String(text.data, 0, text.limit, UTF_8);
  }

  /** Hive's formatters throw on a pattern or a text that they do not take. */
  private static boolean holds(BooleanSupplier test) {
    try {
      return test.getAsBoolean();
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** Writes times in one pattern: by itself if that is plain, or else by Hive's formatter. */
  private static final class Formatter {
    final Zone zone;
    final @Nullable TimePattern plain;
    private final String source;
    private final InstantFormatter hive;
    private final Buffer text = new Buffer();

    Formatter(Call call, String source) {
      this.source = source;
      zone = Zone.local(call.conf);
      hive = InstantFormatter.ofConfiguration(call.conf);
      TimePattern pattern = TimePattern.of(source);
      plain = pattern != null && holds(() -> writesAlike(pattern)) ? pattern : null;
    }

    /** The default pattern shows a zone that Hive's formatter reads otherwise, such as UTC+8. */
    private boolean writesAlike(TimePattern pattern) {
      Instant sample = Objects.requireNonNull(zone.instantOf(SAMPLE));
      return hive.format(sample, source).equals(textOf(pattern.format(SAMPLE, text)))
          && hive.format(sample).equals(textOf(PlainTimes.SECONDS.format(SAMPLE, text)));
    }

    boolean write(LocalDateTime time, Instant instant, int row, Result result) {
      return plain == null
          ? holds(() -> result.set(row, hive.format(instant, source)))
          : result.set(row, plain.format(time, text));
    }
  }
}
