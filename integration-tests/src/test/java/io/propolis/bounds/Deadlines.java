package io.propolis.bounds;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import org.junit.jupiter.api.function.ThrowingSupplier;

/** Stops a test of planning that takes exponential time. It says nothing about speed. */
final class Deadlines {
  /** The statements take about a second, and are so large that doubling would take days. */
  private static final Duration GENEROUS = Duration.ofMinutes(2);

  private Deadlines() {}

  static <T> T meet(ThrowingSupplier<T> planning) {
    return assertTimeoutPreemptively(GENEROUS, planning);
  }
}
