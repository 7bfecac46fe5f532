package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.parse.GenTezUtils.DynamicListContext;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Hive prunes partitions by a join key that reads one partition column and nothing else. When it
 * looks for that column, it takes an operand with several columns for one with none. So it also
 * prunes by {@code p + (a + b)}, and the job fails as it starts, since a partition has no {@code
 * a}.
 */
public final class MixedPruningKey extends Workaround {
  public MixedPruningKey() {
    super(
        Scope.CHANGED_PLANS,
        "Hive prunes partitions by a join key that reads other columns too",
        JoinPoint.ql(
            "optimizer.DynamicPartitionPruningOptimization",
            "generateEventOperatorPlan",
            Pruning.class));
  }

  /** Returns whether Hive is to go without pruning by a key. */
  public static boolean forgoes(ExprNodeDesc key, String column) {
    return !key.getCols().stream().allMatch(column::equals) && acts(MixedPruningKey.class);
  }

  static final class Pruning {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Argument(0) DynamicListContext condition, @Advice.Argument(3) String column) {
      return forgoes(condition.parent.getChildren().get(0), column);
    }
  }
}
