package io.propolis.rules.workaround.sharedwork;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * To share an input, Hive removes its twin from the end back to the first fork. A lateral view is a
 * fork that joins again, so the start of that twin would stay, and lead nowhere.
 */
public final class SharedLateralView extends Workaround {
  public SharedLateralView() {
    super(
        Scope.CHANGED_PLANS,
        "Hive's shared work leaves half of a lateral view behind",
        JoinPoint.ql("optimizer.SharedWorkOptimizer", "compareOperator", Comparison.class));
  }

  static final class Comparison {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) Operator<?> operator, @Advice.Return(readOnly = false) boolean same) {
      if (same && operator instanceof LateralViewJoinOperator && acts(SharedLateralView.class)) {
        same = false;
      }
    }
  }
}
