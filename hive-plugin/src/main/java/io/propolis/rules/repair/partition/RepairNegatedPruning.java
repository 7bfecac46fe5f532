package io.propolis.rules.repair.partition;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPTrue;

/**
 * Keeps the partitions that Hive prunes by half of an AND, as in {@code (p = 1 AND k = 2) IS NOT
 * TRUE}.
 *
 * <p>The pruner takes each conjunct that it cannot evaluate for TRUE: one that reads another
 * column, or that holds a NULL. That keeps more partitions only as long as nothing above turns the
 * result round, as NOT, IS NULL or a CASE can. Calcite writes such an AND for an empty range too:
 * {@code p IS NULL AND NULL}. The repair tells the pruner that it cannot evaluate the function
 * above either. Conditions beside that one still prune.
 */
public final class RepairNegatedPruning extends WovenRepair {
  public RepairNegatedPruning() {
    super(
        "Prunes no partition by a part of an AND that is negated",
        JoinPoint.ql("optimizer.ppr.PartitionPruner", "removeNonPartCols", Pruning.class));
  }

  /** Returns the condition to prune by. To the pruner, NULL means that it cannot tell. */
  public static ExprNodeDesc prunable(ExprNodeDesc condition, List<String> partitionColumns) {
    return !isMonotone(condition)
            && holdsPartialAnd(condition, partitionColumns)
            && acts(RepairNegatedPruning.class)
        ? new ExprNodeConstantDesc(condition.getTypeInfo(), null)
        : condition;
  }

  private static boolean isMonotone(ExprNodeDesc condition) {
    return !(condition instanceof ExprNodeGenericFuncDesc)
        || FunctionRegistry.isOpAnd(condition)
        || FunctionRegistry.isOpOr(condition)
        || ((ExprNodeGenericFuncDesc) condition).getGenericUDF() instanceof GenericUDFOPTrue;
  }

  private static boolean holdsPartialAnd(ExprNodeDesc expression, List<String> partitionColumns) {
    return FunctionRegistry.isOpAnd(expression)
        ? holdsUnknown(expression, partitionColumns)
        : expression instanceof ExprNodeGenericFuncDesc
            && expression.getChildren().stream()
                .anyMatch(operand -> holdsPartialAnd(operand, partitionColumns));
  }

  private static boolean holdsUnknown(ExprNodeDesc expression, List<String> partitionColumns) {
    if (expression instanceof ExprNodeGenericFuncDesc) {
      return expression.getChildren().stream()
          .anyMatch(operand -> holdsUnknown(operand, partitionColumns));
    }
    return expression instanceof ExprNodeColumnDesc
        ? !partitionColumns.contains(((ExprNodeColumnDesc) expression).getColumn())
        : expression instanceof ExprNodeFieldDesc || ExprNodeDescUtils.isNullConstant(expression);
  }

  static final class Pruning {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(value = 0, readOnly = false) ExprNodeDesc condition,
        @Advice.Argument(1) List<String> partitionColumns) {
      condition = prunable(condition, partitionColumns);
    }
  }
}
