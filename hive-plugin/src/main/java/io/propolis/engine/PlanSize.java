package io.propolis.engine;

import io.propolis.api.Plans;
import io.propolis.api.spi.StepCounter;
import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Counts a plan's operators and expression nodes. What is shared counts once for each use, as it
 * will when Hive turns the plan back into an AST.
 */
final class PlanSize {
  /** Expressions never change, so their sizes hold from one firing to the next. */
  private final IdentityHashMap<Object, Double> sizes = new IdentityHashMap<>();

  /** The step limit depends on the size, so it must not stop the measuring. */
  double of(RelNode plan) {
    return new StepCounter(taken -> {})
        .during(() -> size(Plans.unwrap(plan), new IdentityHashMap<>()));
  }

  private double size(RelNode rel, IdentityHashMap<RelNode, Double> subtrees) {
    Double size = subtrees.get(rel);
    if (size == null) {
      size = ownSize(rel);
      for (RelNode input : rel.getInputs()) {
        size += size(Plans.unwrap(input), subtrees);
      }
      subtrees.put(rel, size);
    }
    return size;
  }

  private double ownSize(RelNode rel) {
    Double size = sizes.get(rel);
    if (size == null) {
      size = 1 + Plans.expressions(rel).stream().mapToDouble(this::size).sum();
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
