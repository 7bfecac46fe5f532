package io.propolis.engine;

import io.propolis.api.Plans;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Counts a plan's operators and expression nodes. What is shared counts once for each use, as it
 * will when Hive turns the plan back into an AST.
 */
final class PlanSize {
  private final IdentityHashMap<Object, Double> sizes = new IdentityHashMap<>();

  private PlanSize() {}

  static double of(RelNode plan) {
    return new PlanSize().size(Plans.unwrap(plan));
  }

  private double size(RelNode rel) {
    Double size = sizes.get(rel);
    if (size == null) {
      size =
          1
              + Plans.inputs(rel).stream().mapToDouble(this::size).sum()
              + Plans.expressions(rel).stream().mapToDouble(this::size).sum();
      sizes.put(rel, size);
    }
    return size;
  }

  private double size(RexNode expression) {
    if (!(expression instanceof RexCall)) {
      return 1;
    }
    Double size = sizes.get(expression);
    if (size == null) {
      size = 1.0;
      for (RexNode operand : ((RexCall) expression).getOperands()) {
        size += size(operand);
      }
      sizes.put(expression, size);
    }
    return size;
  }
}
