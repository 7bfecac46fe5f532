package io.propolis.exec.function;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.TimestampTZUtil;
import org.jspecify.annotations.Nullable;

/**
 * Converts between a time zone and UTC, where Java's old and new classes agree and there is just
 * one answer. It returns null for a local time that a change of the clocks skips or repeats.
 */
final class Zone {
  private static final int FIRST_YEAR = 1970;
  private static final int LAST_YEAR = 2036;

  private final ZoneRules rules;

  private Zone(ZoneId id) {
    rules = id.getRules();
  }

  /** Returns the session's. */
  static Zone local(Configuration conf) {
    return new Zone(TimestampTZUtil.parseTimeZone(conf.get("hive.local.time.zone", "LOCAL")));
  }

  /** Returns null for a name that Hive's versions may read differently. */
  static @Nullable Zone named(String name) {
    try {
      Zone zone = new Zone(ZoneId.of(name));
      return zone.rules.equals(TimeZone.getTimeZone(name).toZoneId().getRules()) ? zone : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  @Nullable Instant instantOf(LocalDateTime local) {
    return knows(local) && rules.getTransition(local) == null
        ? local.toInstant(rules.getOffset(local))
        : null;
  }

  @Nullable LocalDateTime fromUtc(@Nullable LocalDateTime utc) {
    if (utc == null || !knows(utc)) {
      return null;
    }
    LocalDateTime local =
        utc.plusSeconds(rules.getOffset(utc.toInstant(ZoneOffset.UTC)).getTotalSeconds());
    return PlainTimes.isPlain(local.getYear()) ? local : null;
  }

  private boolean knows(LocalDateTime time) {
    return (FIRST_YEAR <= time.getYear() && time.getYear() <= LAST_YEAR) || rules.isFixedOffset();
  }
}
