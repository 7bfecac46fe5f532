package io.propolis.rules.workaround.sharedwork;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Hive's test of whether two parts can be computed once may ask about an operator that an earlier
 * merge has removed. The test changes nothing, and no is always a safe answer.
 */
public final class StaleSharedWork extends Workaround {
  public StaleSharedWork() {
    super(
        Scope.CHANGED_PLANS,
        "Hive's shared work trips over an operator that it has merged away",
        JoinPoint.ql("optimizer.SharedWorkOptimizer", "validPreConditions", Preconditions.class));
  }

  static final class Preconditions {
    @Advice.OnMethodExit(onThrowable = NullPointerException.class)
    static void exit(@Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (failure != null && acts(StaleSharedWork.class)) {
        failure = null;
      }
    }
  }
}
