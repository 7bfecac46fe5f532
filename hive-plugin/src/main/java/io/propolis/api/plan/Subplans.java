package io.propolis.api.plan;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.hadoop.hive.ql.optimizer.calcite.TraitsUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveUnion;

/** What a rule must know of a part of the plan before it copies or changes it. */
public final class Subplans {
  private Subplans() {}

  /** Returns whether the operator is a projection with a window function. */
  public static boolean isWindow(RelNode rel) {
    return rel instanceof Project && RexOver.containsOver(((Project) rel).getProjects(), null);
  }

  /** Returns whether a projection calls a window function that passes a test. */
  public static boolean hasWindow(Project project, Predicate<RexOver> test) {
    return project.getProjects().stream()
        .anyMatch(
            value ->
                Expressions.contains(
                    value, part -> part instanceof RexOver && test.test((RexOver) part)));
  }

  /** Returns whether the operator is a filter, or a projection without a window. */
  public static boolean isRowWise(RelNode rel) {
    return rel instanceof Filter || (rel instanceof Project && !isWindow(rel));
  }

  /**
   * Returns whether the plan uses an operator more than once. Hive computes such a part once for
   * all its uses, and no longer can if a rule changes it for one of them.
   */
  public static boolean isShared(RelOptRuleCall call, RelNode operator) {
    return new Users(call).isShared(operator);
  }

  /** Returns how many columns an operator gives. */
  public static int width(RelNode rel) {
    return rel.getRowType().getFieldCount();
  }

  /** Returns the type of one of an operator's columns. */
  public static RelDataType typeOf(RelNode rel, int column) {
    return rel.getRowType().getFieldList().get(column).getType();
  }

  /** Returns the same operator over another input in one position. */
  public static RelNode withInput(RelNode rel, int index, RelNode input) {
    List<RelNode> inputs = new ArrayList<>(rel.getInputs());
    inputs.set(index, input);
    return rel.copy(rel.getTraitSet(), inputs);
  }

  /** Returns all rows of the inputs, which have one row type, nullability aside. */
  public static RelNode unionAll(List<RelNode> inputs) {
    RelOptCluster cluster = inputs.get(0).getCluster();
    return new HiveUnion(cluster, TraitsUtil.getDefaultTraitSet(cluster), inputs);
  }

  /** Returns whether each of the values is a partition key of every window in a projection. */
  public static boolean partitionsBy(Project project, List<RexNode> keys) {
    Predicate<RexNode> lacksKey =
        part ->
            part instanceof RexOver
                && !((RexOver) part).getWindow().partitionKeys.containsAll(keys);
    return project.getProjects().stream().noneMatch(value -> Expressions.contains(value, lacksKey));
  }

  /** Counts the operators that pass a test, on the path to a scan that has the most of them. */
  public static int mostOnOnePath(RelNode plan, Predicate<RelNode> test) {
    return mostOnOnePath(Plans.unwrap(plan), test, new IdentityHashMap<>());
  }

  private static int mostOnOnePath(
      RelNode rel, Predicate<RelNode> test, IdentityHashMap<RelNode, Integer> known) {
    Integer count = known.get(rel);
    if (count == null) {
      count = 0;
      for (RelNode input : Plans.inputs(rel)) {
        count = Math.max(count, mostOnOnePath(input, test, known));
      }
      count += test.test(rel) ? 1 : 0;
      known.put(rel, count);
    }
    return count;
  }

  /** Counts the joins of the whole plan that a rule is called on. */
  public static long joinCount(RelOptRuleCall call) {
    return Plans.nodes(Objects.requireNonNull(call.getPlanner().getRoot())).stream()
        .filter(Join.class::isInstance)
        .count();
  }

  /**
   * Finds the column of one input whose values a column of the output passes on: through a filter,
   * a projection, a union, an aggregate's keys, or a join as {@link JoinKeys#positionIn} has it.
   */
  public static OptionalInt positionIn(RelNode rel, int input, int column) {
    if (rel instanceof Join) {
      return input == 1 && !((Join) rel).getJoinType().projectsRight()
          ? OptionalInt.empty()
          : JoinKeys.positionIn((Join) rel, input, column);
    }
    if (rel instanceof Project) {
      RexNode value = Plans.expressions(rel).get(column);
      return value instanceof RexInputRef
          ? OptionalInt.of(((RexInputRef) value).getIndex())
          : OptionalInt.empty();
    }
    if (rel instanceof Aggregate && column < ((Aggregate) rel).getGroupCount()) {
      return OptionalInt.of(((Aggregate) rel).getGroupSet().nth(column));
    }
    return rel instanceof Filter || rel instanceof Union
        ? OptionalInt.of(column)
        : OptionalInt.empty();
  }
}
