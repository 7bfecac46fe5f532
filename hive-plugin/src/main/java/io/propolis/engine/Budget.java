package io.propolis.engine;

import io.propolis.api.spi.PlanningFailure;
import io.propolis.api.spi.StepCounter;
import io.propolis.engine.settings.Limits;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Counts what a pass uses against {@code propolis.limit.*}. */
final class Budget {
  /** Small plans count as this large, since one honest rewrite can multiply them. */
  private static final double SMALLEST_PLAN = 500;

  /** Hive's push-down takes many small firings for each of ours. */
  private static final int PUSH_DOWN_FIRINGS = 20;

  private static final int STEPS_PER_LOOK_AT_CLOCK = 1024;

  private final Limits limits;
  private final RelNode original;
  private final boolean limited;
  private final long start = System.nanoTime();
  private final StepCounter steps = new StepCounter(this::checkSteps);
  private final PlanSize sizes = new PlanSize();

  /** The size of the original, which is measured only if a pass gets far enough to need it. */
  private double size;

  private long firingsLeft;

  private Budget(Limits limits, RelNode original, boolean limited) {
    this.limits = limits;
    this.original = original;
    this.limited = limited;
    firingsLeft = limits.firings();
  }

  static Budget of(Limits limits, RelNode plan) {
    return new Budget(limits, plan, true);
  }

  /** Returns a budget that counts steps, and stops nothing. */
  static Budget unlimited(Limits limits, RelNode plan) {
    return new Budget(limits, plan, false);
  }

  /** Returns the budget of Hive's rules after the pass: the same, with more firings. */
  Budget forPushDown() {
    firingsLeft = (long) limits.firings() * PUSH_DOWN_FIRINGS;
    return this;
  }

  /** Runs code of rules, and stops it from inside once it has taken too many steps. */
  <T> T spendOn(Supplier<T> work) {
    T result = steps.during(work);
    // A rule may have caught the failure.
    checkSteps(steps.taken());
    checkDeadline();
    return result;
  }

  void spendFiring(RelNode plan) {
    if (!limited) {
      return;
    }
    if (--firingsLeft < 0) {
      throw new PlanningFailure("it fired more often than propolis.limit.firings allows");
    }
    if (sizes.of(plan) > limits.growth() * size()) {
      throw new PlanningFailure("the plan grew more than propolis.limit.growth allows");
    }
    checkDeadline();
  }

  void checkDeadline() {
    if (limited && System.nanoTime() - start > TimeUnit.SECONDS.toNanos(limits.seconds())) {
      throw new PlanningFailure("it ran longer than propolis.limit.seconds allows");
    }
  }

  private void checkSteps(long taken) {
    if (limited && taken > limits.steps() * SMALLEST_PLAN && taken > limits.steps() * size()) {
      throw new PlanningFailure("it took more steps than propolis.limit.steps allows");
    }
    if (taken % STEPS_PER_LOOK_AT_CLOCK == 0) {
      checkDeadline();
    }
  }

  private double size() {
    if (size == 0) {
      size = Math.max(SMALLEST_PLAN, sizes.of(original));
    }
    return size;
  }
}
