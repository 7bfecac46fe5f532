package io.propolis.api.spi;

import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * Counts the work of analyses, so that a limit can stop one from inside, at the same point on any
 * machine. A step is a visit to one operator or one node of an expression.
 */
public final class StepCounter {
  private static final ThreadLocal<StepCounter> CURRENT = new ThreadLocal<>();

  private final LongConsumer check;
  private long taken;

  /** Takes a check that hears the total after each step, and throws to stop the work. */
  public StepCounter(LongConsumer check) {
    this.check = check;
  }

  /** Counts one step, if this thread's work is being counted. */
  public static void take() {
    StepCounter steps = CURRENT.get();
    if (steps != null) {
      steps.check.accept(++steps.taken);
    }
  }

  /** Does some work, and counts its steps here. Afterwards they also count for enclosing work. */
  public <T> T during(Supplier<T> work) {
    StepCounter outer = CURRENT.get();
    long before = taken;
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      if (outer == null) {
        CURRENT.remove();
      } else {
        outer.taken += taken - before;
        CURRENT.set(outer);
      }
    }
  }

  /** Returns the steps counted so far. */
  public long taken() {
    return taken;
  }
}
