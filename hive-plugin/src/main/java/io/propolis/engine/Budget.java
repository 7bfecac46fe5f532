package io.propolis.engine;

import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.settings.Limits;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.rel.RelNode;

/** Counts what a pass uses against {@code propolis.limit.*}. */
final class Budget {
  /** Small plans count as this large, since one honest rewrite can multiply them. */
  private static final double SMALLEST_PLAN = 500;

  /** Hive's push-down takes many small steps for each of ours. */
  private static final int PUSH_DOWN_STEPS = 20;

  private final long mostFirings;
  private final double mostSize;
  private final long start;
  private final long mostNanos;
  private final int measureEvery;
  private long firings;

  private Budget(long mostFirings, double mostSize, long start, long mostNanos, int measureEvery) {
    this.mostFirings = mostFirings;
    this.mostSize = mostSize;
    this.start = start;
    this.mostNanos = mostNanos;
    this.measureEvery = measureEvery;
  }

  static Budget of(Limits limits, RelNode plan) {
    return new Budget(
        limits.firings(),
        limits.growth() * Math.max(SMALLEST_PLAN, PlanSize.of(plan)),
        System.nanoTime(),
        TimeUnit.SECONDS.toNanos(limits.seconds()),
        1);
  }

  static Budget unlimited() {
    return new Budget(
        Integer.MAX_VALUE, Double.MAX_VALUE, System.nanoTime(), Long.MAX_VALUE, Integer.MAX_VALUE);
  }

  /**
   * Returns the budget of Hive's rules after the pass: the same size and deadline, more firings.
   */
  Budget forPushDown() {
    return new Budget(mostFirings * PUSH_DOWN_STEPS, mostSize, start, mostNanos, PUSH_DOWN_STEPS);
  }

  void spendFiring(RelNode plan) {
    if (++firings > mostFirings) {
      throw new PlanningFailure("it fired more often than propolis.limit.firings allows");
    }
    if (firings % measureEvery == 0 && PlanSize.of(plan) > mostSize) {
      throw new PlanningFailure("the plan grew more than propolis.limit.growth allows");
    }
    checkDeadline();
  }

  void checkDeadline() {
    if (System.nanoTime() - start > mostNanos) {
      throw new PlanningFailure("it ran longer than propolis.limit.seconds allows");
    }
  }
}
