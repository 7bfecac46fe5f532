package io.propolis.rules.common;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.TraitsUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveUnion;

/** What a rule must know of a part of the plan before it copies or changes it. */
public final class Subplans {
  /**
   * Aggregates whose result does not depend on the order in which rows arrive, given exact numbers.
   */
  private static final Set<String> ORDER_BLIND =
      new HashSet<>(
          Arrays.asList(
              "count", "sum", "$sum0", "avg", "min", "max", "grouping__id", "grouping_id"));

  private static final Set<String> TIE_BLIND = new HashSet<>(Arrays.asList("rank", "dense_rank"));
  private static final Set<String> PLAIN_TABLE_FUNCTIONS =
      new HashSet<>(Arrays.asList("explode", "posexplode", "inline", "stack"));

  private Subplans() {}

  /**
   * Returns whether two evaluations are sure to give the same rows, so that a rule may make a copy.
   */
  public static boolean isRepeatable(RelNode plan) {
    return Plans.nodes(plan).stream().allMatch(Subplans::isRepeatableOperator);
  }

  private static boolean isRepeatableOperator(RelNode rel) {
    if (rel instanceof Sort) {
      return ((Sort) rel).fetch == null && ((Sort) rel).offset == null;
    }
    if (rel instanceof Aggregate) {
      return ((Aggregate) rel)
          .getAggCallList().stream()
              .allMatch(call -> isOrderBlind(call.getAggregation(), call.getType()));
    }
    if (rel instanceof TableFunctionScan) {
      RexCall call = (RexCall) ((TableFunctionScan) rel).getCall();
      RexCall function = call.isA(SqlKind.LATERAL) ? (RexCall) call.getOperands().get(0) : call;
      return PLAIN_TABLE_FUNCTIONS.contains(Expressions.nameOf(function))
          && function.getOperands().stream().allMatch(Expressions::isDeterministic);
    }
    return Plans.expressions(rel).stream()
        .allMatch(
            e ->
                Expressions.isDeterministic(e)
                    && !Expressions.contains(e, Subplans::dependsOnTies));
  }

  private static boolean isOrderBlind(SqlOperator function, RelDataType result) {
    String name = function.getName().toLowerCase(Locale.ROOT);
    return ORDER_BLIND.contains(name)
        && (name.equals("min") || name.equals("max") || !SqlTypeUtil.isApproximateNumeric(result));
  }

  private static boolean dependsOnTies(RexNode expression) {
    if (!(expression instanceof RexOver)
        || TIE_BLIND.contains(Expressions.nameOf((RexOver) expression))) {
      return false;
    }
    RexWindow window = ((RexOver) expression).getWindow();
    boolean wholePeers =
        !window.isRows()
            || (window.getLowerBound().isUnbounded() && window.getUpperBound().isUnbounded());
    return !wholePeers || !isOrderBlind(((RexOver) expression).getOperator(), expression.getType());
  }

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
    RelNode wanted = Plans.unwrap(operator);
    return Plans.nodes(Objects.requireNonNull(call.getPlanner().getRoot())).stream()
            .flatMap(rel -> Plans.inputs(rel).stream())
            .filter(wanted::equals)
            .count()
        > 1;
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

  /** Counts the joins of the whole plan that a rule is called on. */
  public static long joinCount(RelOptRuleCall call) {
    return Plans.nodes(Objects.requireNonNull(call.getPlanner().getRoot())).stream()
        .filter(Join.class::isInstance)
        .count();
  }
}
