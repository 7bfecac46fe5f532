package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.StringOrder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.tools.RelBuilder;
import org.apache.hadoop.hive.ql.optimizer.calcite.functions.CanAggregateDistinct;

/**
 * Computes a window function over whole partitions by grouping, and joins each row with its group.
 * A window would shuffle and sort all rows, to as few tasks as there are partitions.
 *
 * <pre>
 * Window(v, avg(v) over k)  =&gt;  Join(k &lt;=&gt; k)
 *   t                             t
 *                                 Aggregate(k; avg(v)) t
 * </pre>
 *
 * <p>The frame must be the whole partition, and the function one that does not mind the order of
 * rows. The join is null-safe, as partitioning is, so each row finds exactly one group. Without
 * partition keys it is a cross join with one row. The input is read twice, so it must be
 * repeatable, and to pay, cheap.
 *
 * <p>Windows with different partitions get a join each. The rule stops because no window is left.
 */
final class ReplaceWholeWindowWithJoin extends HiveRule<Project> {
  ReplaceWholeWindowWithJoin() {
    super(
        Patterns.any(Project.class, Subplans::isWindow),
        "Replaces a window over whole partitions by a join with an aggregate");
  }

  @Override
  protected Optional<Project> match(RelOptRuleCall call) {
    Project project = call.rel(0);
    return Optional.of(project)
        .filter(
            p ->
                Windows.of(p.getProjects()).stream()
                    .anyMatch(o -> AggregateCalls.isStandard(o.getOperator())));
  }

  @Override
  protected Verdict correct(Project project) {
    List<RexOver> windows = Windows.of(project.getProjects());
    return Verdict.require(
            windows.stream().allMatch(over -> AggregateCalls.isStandard(over.getOperator())),
            "another window function needs the rows in order")
        .and(
            () -> windows.stream().allMatch(ReplaceWholeWindowWithJoin::isWhole),
            "a frame is not the whole partition")
        .and(
            () -> windows.stream().map(Windows::partitionKeys).allMatch(Terms::groupExactly),
            "a key is floating-point or of a nested type")
        .and(
            () ->
                windows.stream()
                    .allMatch(over -> StringOrder.canOrder(over.getType(), project.getInput())),
            "MIN or MAX would order the strings of this format differently")
        .and(() -> Windows.canReadTwice(project));
  }

  private static boolean isWhole(RexOver over) {
    RexWindow window = over.getWindow();
    return window.getLowerBound().isUnbounded() && window.getUpperBound().isUnbounded();
  }

  @Override
  protected Verdict pays(Project project, Statistics statistics) {
    return new Costs(statistics).saves(project, build(project));
  }

  @Override
  protected RelNode rewrite(Project project, RelBuilder builder) {
    return build(project);
  }

  private static RelNode build(Project project) {
    Calls calls = new Calls(project);
    Remapped input = Windows.input(project);
    List<RexNode> values = Terms.map(project.getProjects(), input::apply);
    Map<List<RexNode>, List<RexOver>> byPartition =
        Windows.of(values).stream()
            .collect(
                Collectors.groupingBy(
                    Windows::partitionKeys, LinkedHashMap::new, Collectors.toList()));
    Map<RexOver, RexNode> results = new HashMap<>();
    RelNode plan = input.plan;
    for (Map.Entry<List<RexNode>, List<RexOver>> entry : byPartition.entrySet()) {
      Grouping grouping = new Grouping(input.plan, entry.getKey());
      for (RexOver over : entry.getValue()) {
        RexNode result =
            grouping.add(
                over.getAggOperator(), isDistinct(over), over.getOperands(), over.getType());
        results.put(over, RexUtil.shift(result, Subplans.width(plan)));
      }
      plan =
          Windows.join(
              plan, entry.getKey(), grouping.build(), JoinRelType.INNER, calls::nullSafeEqual);
    }
    return Calls.conform(
        plan,
        Terms.map(values, value -> Windows.replace(value, results::get)),
        project.getRowType());
  }

  /** Hive marks DISTINCT on the function, and not always on the call. */
  private static boolean isDistinct(RexOver over) {
    SqlAggFunction function = over.getAggOperator();
    return over.isDistinct()
        || (function instanceof CanAggregateDistinct
            && ((CanAggregateDistinct) function).isDistinct());
  }
}
