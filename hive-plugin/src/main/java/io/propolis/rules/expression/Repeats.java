package io.propolis.rules.expression;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.FunctionProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Finds the costly expressions that a row is sure to need, and that stand in several places. */
final class Repeats {

  private final Map<RexNode, Integer> counts = new HashMap<>();

  /** Counts what some expressions have. */
  Repeats(List<RexNode> expressions) {
    expressions.forEach(this::count);
  }

  /** Returns whether the expression has a costly call. */
  private boolean count(RexNode expression) {
    if (!(expression instanceof RexCall)) {
      return false;
    }
    // RunFunctionsOnBatches shares the JSON, and a pattern is vectorized best in its filter.
    boolean costly =
        FunctionProperty.isCostly(expression)
            && !Expressions.isCall(expression, "get_json_object")
            && !SqlTypeUtil.isBoolean(expression.getType());
    for (RexNode operand : Plans.operands(expression)) {
      costly |= count(operand);
    }
    if (costly) {
      counts.merge(expression, 1, Integer::sum);
    }
    return costly;
  }

  /** Lists the repeats that evaluating some expressions is sure to compute, none inside another. */
  List<RexNode> neededBy(List<RexNode> expressions) {
    Set<RexNode> found = new LinkedHashSet<>();
    expressions.forEach(expression -> collect(expression, true, found));
    List<RexNode> repeats = new ArrayList<>(found);
    repeats.removeIf(
        outer ->
            found.stream()
                .anyMatch(
                    inner -> !inner.equals(outer) && Expressions.contains(outer, inner::equals)));
    return repeats;
  }

  /** In row mode, any function may skip its later operands after a NULL. */
  private void collect(RexNode expression, boolean comesFirst, Set<RexNode> found) {
    int count = counts.getOrDefault(expression, 0);
    if (count == 0) {
      return;
    }
    List<RexNode> operands = Plans.operands(expression);
    if (count > 1
        && operands.stream().allMatch(operand -> counts.getOrDefault(operand, 0) <= count)
        && canShare(expression)
        && (comesFirst || !Hazards.canThrow(expression))) {
      found.add(expression);
      return;
    }
    int computed = FunctionProperty.LAZY.holdsFor(expression) ? 1 : operands.size();
    for (int i = 0; i < computed; i++) {
      collect(operands.get(i), comesFirst && i == 0, found);
    }
  }

  private static boolean canShare(RexNode expression) {
    return Hazards.isDeterministic(expression)
        && !Expressions.columns(expression).isEmpty()
        && !expression.getType().isStruct()
        && !expression.isA(SqlKind.ROW);
  }
}
