package io.propolis.rules.repair.filter;

import io.propolis.weave.WovenRepair;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.ppd.ExprWalkerInfo;

/**
 * Keeps a condition that reads no column above a grand total, in Hive's push-down among operators.
 * Below it, a false one gives the total of no rows in place of no row. {@code RepairFilteredTotal}
 * does the same for CBO.
 */
public final class RepairFilteredTotalWithoutCbo extends WovenRepair {
  public RepairFilteredTotalWithoutCbo() {
    super(
        "Lets a condition on constants drop the row of a total, without CBO",
        PushedConditions.sorting(Pushing.class));
  }

  /** Hive has chosen the conditions that move below an operator. */
  public static void review(Operator<?> operator, ExprWalkerInfo conditions) {
    if (operator instanceof GroupByOperator
        && GroupByOperator.shouldEmitSummaryRow(((GroupByOperator) operator).getConf())) {
      PushedConditions.stop(
          conditions,
          RepairFilteredTotalWithoutCbo::mayDropAll,
          RepairFilteredTotalWithoutCbo.class);
    }
  }

  private static boolean mayDropAll(ExprNodeDesc condition) {
    List<String> read = condition.getCols();
    return (read == null || read.isEmpty())
        && !(condition instanceof ExprNodeConstantDesc
            && Boolean.TRUE.equals(((ExprNodeConstantDesc) condition).getValue()));
  }

  static final class Pushing {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) Operator<?> operator, @Advice.Return ExprWalkerInfo conditions) {
      review(operator, conditions);
    }
  }
}
