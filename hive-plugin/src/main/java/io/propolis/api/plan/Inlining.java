package io.propolis.api.plan;

import io.propolis.api.Plans;
import io.propolis.api.spi.StepCounter;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Measures what an expression grows into when each column is replaced by the value that defines it,
 * without building that. Thirty nested {@code SELECT v + v AS v} give a billion nodes.
 */
public final class Inlining {
  /** The nodes that an expression may gain. */
  private static final double MAX_GROWTH = 2000;

  private final IdentityHashMap<RelNode, double[]> columnSizes = new IdentityHashMap<>();

  private Inlining() {}

  /** Counts an expression's nodes. */
  public static double size(RexNode expression) {
    return size(expression, column -> 1);
  }

  /** Returns whether inlining has made too much of an expression. */
  public static boolean hasOutgrown(RexNode inlined, RexNode original) {
    return size(inlined) > size(original) + MAX_GROWTH;
  }

  /** Returns whether an expression on a plan's columns may be restated on those of its scans. */
  public static boolean staysSmall(RelNode plan, RexNode expression) {
    return growth(plan, expression) <= MAX_GROWTH;
  }

  /** Counts the nodes that it would gain by that. */
  public static double growth(RelNode plan, RexNode expression) {
    Inlining inlining = new Inlining();
    return size(expression, column -> inlining.ofColumn(plan, column)) - size(expression);
  }

  /** Returns whether all of a plan's own expressions may. */
  public static boolean staysSmall(RelNode plan) {
    return mostGrowth(plan) <= MAX_GROWTH;
  }

  /** Counts the most nodes that one of them would gain. */
  public static double mostGrowth(RelNode plan) {
    Inlining inlining = new Inlining();
    return Plans.nodes(plan).stream()
        .flatMapToDouble(
            rel ->
                Plans.expressions(rel).stream()
                    .mapToDouble(
                        value -> size(value, i -> inlining.ofInputColumn(rel, i)) - size(value)))
        .max()
        .orElse(0);
  }

  /**
   * Returns whether an operator that only the new subtree has would make too much of its condition.
   * Hive inlines filters and join keys as it pushes them to the scans.
   */
  public static boolean addsExplosiveCondition(RelNode before, RelNode after) {
    Inlining inlining = new Inlining();
    List<RelNode> built = Plans.nodes(after);
    built.removeAll(new HashSet<>(Plans.nodes(before)));
    return built.stream().anyMatch(inlining::hasExplosiveCondition);
  }

  private boolean hasExplosiveCondition(RelNode rel) {
    return (rel instanceof Filter || rel instanceof Join)
        && RelOptUtil.conjunctions(Plans.expressions(rel).get(0)).stream()
            .filter(conjunct -> rel instanceof Filter || conjunct.isA(Expressions.EQUALITIES))
            .anyMatch(conjunct -> !staysSmall(conjunct, i -> ofInputColumn(rel, i)));
  }

  private static boolean staysSmall(RexNode expression, IntToDoubleFunction columnSize) {
    return size(expression, columnSize) <= size(expression) + MAX_GROWTH;
  }

  private static double size(RexNode expression, IntToDoubleFunction columnSize) {
    StepCounter.take();
    if (expression instanceof RexInputRef) {
      return columnSize.applyAsDouble(((RexInputRef) expression).getIndex());
    }
    if (expression instanceof RexFieldAccess) {
      return 1 + size(((RexFieldAccess) expression).getReferenceExpr(), columnSize);
    }
    double size = 1;
    if (expression instanceof RexCall) {
      for (RexNode operand : ((RexCall) expression).getOperands()) {
        size += size(operand, columnSize);
      }
    }
    return size;
  }

  private double ofColumn(RelNode plan, int column) {
    RelNode rel = Plans.unwrap(plan);
    double[] sizes =
        columnSizes.computeIfAbsent(rel, key -> new double[key.getRowType().getFieldCount()]);
    if (sizes[column] == 0) {
      sizes[column] = measure(rel, column);
    }
    return sizes[column];
  }

  private double measure(RelNode rel, int column) {
    if (rel instanceof Project) {
      return size(((Project) rel).getProjects().get(column), i -> ofInputColumn(rel, i));
    }
    if (rel instanceof Aggregate && column < ((Aggregate) rel).getGroupCount()) {
      return ofInputColumn(rel, ((Aggregate) rel).getGroupSet().nth(column));
    }
    if (rel instanceof SetOp) {
      return rel.getInputs().stream().mapToDouble(in -> ofColumn(in, column)).reduce(1, Math::max);
    }
    boolean passesOn = rel instanceof Filter || rel instanceof Join || rel instanceof Sort;
    return passesOn ? ofInputColumn(rel, column) : 1;
  }

  /** Numbers the columns of a join's inputs as its condition does. */
  private double ofInputColumn(RelNode rel, int column) {
    int width = rel.getInput(0).getRowType().getFieldCount();
    return column < width
        ? ofColumn(rel.getInput(0), column)
        : ofColumn(rel.getInput(1), column - width);
  }
}
