package io.propolis.rules.repair.grouping;

import io.propolis.api.plan.OperatorGraph;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.optimizer.ConstantPropagateProcCtx;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/**
 * Keeps the NULL of a subtotal in a constant key.
 *
 * <p>Hive's constant propagation among operators marks that key as constant above the grouping too.
 * After CBO only a map join reads the mark, and puts the constant back in every row. Without CBO
 * any operator does. The repair takes the key off the list of constants.
 */
public final class RepairJoinedSubtotal extends WovenRepair {
  public RepairJoinedSubtotal() {
    super(
        "Keeps a subtotal's NULL in a constant grouping key, through a join or without CBO",
        JoinPoint.ql("optimizer.ConstantPropagateProcFactory", "foldOperator", Marking.class));
  }

  /** Hive is about to mark the columns of an operator that it has found constant. */
  public static void review(Operator<?> operator, ConstantPropagateProcCtx found) {
    if (operator instanceof GroupByOperator
        && ((GroupByOperator) operator).getConf().isGroupingSetsPresent()) {
      GroupByDesc grouping = ((GroupByOperator) operator).getConf();
      found
          .getOpToConstantExprs()
          .getOrDefault(operator, Collections.emptyMap())
          .keySet()
          .removeIf(
              column ->
                  isBlanked(column, grouping)
                      && isMarkRead(operator, found)
                      && acts(RepairJoinedSubtotal.class));
    }
  }

  /** The highest bit of a set is 1 if it leaves the first key out. */
  private static boolean isBlanked(ColumnInfo column, GroupByDesc grouping) {
    int keys = grouping.getGroupingSetPosition();
    List<String> names = grouping.getOutputColumnNames().subList(0, keys);
    int key = names.indexOf(column.getInternalName());
    return key >= 0
        && grouping.getListGroupingSets().stream()
            .anyMatch(set -> ((set >> (keys - 1 - key)) & 1) == 1);
  }

  private static boolean isMarkRead(Operator<?> grouping, ConstantPropagateProcCtx found) {
    return found.getConstantPropagateOption()
            == ConstantPropagateProcCtx.ConstantPropagateOption.FULL
        || OperatorGraph.downstream(grouping).stream()
            .anyMatch(CommonJoinOperator.class::isInstance);
  }

  static final class Marking {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(0) Operator<?> operator,
        @Advice.Argument(1) ConstantPropagateProcCtx found) {
      review(operator, found);
    }
  }
}
