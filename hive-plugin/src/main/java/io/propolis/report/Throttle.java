package io.propolis.report;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongSupplier;

/** Lets each message through once a period, and only so many different ones. */
final class Throttle {
  static final int MAX_MESSAGES = 100;

  private final long periodNanos;
  private final LongSupplier clock;
  private final Set<String> seen = new HashSet<>();
  private long periodStart;

  Throttle(Duration period, LongSupplier clock) {
    this.periodNanos = period.toNanos();
    this.clock = clock;
    this.periodStart = clock.getAsLong();
  }

  synchronized boolean admits(String message) {
    long now = clock.getAsLong();
    if (now - periodStart >= periodNanos) {
      periodStart = now;
      seen.clear();
    }
    return seen.size() < MAX_MESSAGES && seen.add(message);
  }
}
