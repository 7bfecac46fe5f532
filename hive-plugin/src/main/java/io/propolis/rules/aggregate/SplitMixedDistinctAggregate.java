package io.propolis.rules.aggregate;

import io.propolis.api.Costs;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.PlanSettings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Removes duplicates by grouping when DISTINCT aggregates stand beside others. Hive does so only
 * when all are counts of distinct values. Otherwise it shuffles every combination of all their
 * arguments, once for each, to as few reducers as there are groups, which it cannot vectorize.
 *
 * <pre>
 * Aggregate(g; count(DISTINCT x), sum(DISTINCT y), sum(v))
 *   t
 * =&gt;
 * Aggregate(g; count(x if id = 1), sum(y if id = 2), sum(s if id = 1))
 *   Aggregate(sets (g, x), (g, y); s = sum(v), id = GROUPING__ID)
 *     t
 * </pre>
 *
 * <p>Each set has every value of its arguments once a group, and its partial results cover every
 * row once. {@code GROUPING__ID} tells the sets apart, since a NULL in the data looks like one that
 * a set leaves. No set is empty, so no rows give no rows below, and counts of 0 above. With one
 * list of arguments, a plain GROUP BY does. Straight over a table, a UNION ALL of one aggregate a
 * set does the same faster, since Hive scans the table once for all of them. The rule stops because
 * it leaves no DISTINCT.
 */
final class SplitMixedDistinctAggregate extends HiveRule<RelOptRuleCall> {
  /** {@code GROUPING__ID} has one bit a key. */
  private static final int MAX_KEYS = Long.SIZE - 2;

  SplitMixedDistinctAggregate() {
    super(
        Patterns.any(
            Aggregate.class,
            aggregate ->
                Aggregate.isSimple(aggregate)
                    && !AggregateCalls.distinctLists(aggregate).isEmpty()),
        "Computes DISTINCT aggregates that stand beside others by grouping twice");
  }

  @Override
  protected Optional<RelOptRuleCall> match(RelOptRuleCall call) {
    return Optional.of(call);
  }

  @Override
  protected Verdict correct(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    ImmutableBitSet keys = AggregateCalls.keysAndDistinctArguments(aggregate);
    return TwoStages.canSplit(aggregate)
        .and(
            () -> aggregate.getAggCallList().stream().noneMatch(AggregateCalls::isGroupingId),
            "the query reads GROUPING__ID")
        .and(
            () -> PlanSettings.of(aggregate).aggregatesMapSide,
            "hive.map.aggr is off, and grouping sets need it")
        .and(() -> keys.cardinality() <= MAX_KEYS, "there are too many keys for grouping sets")
        .and(
            () -> Terms.groupExactly(Terms.pick(keys, Calls.columnsOf(aggregate.getInput()))),
            "a key would be floating-point or of a nested type")
        .and(() -> !mayCompareNan(call), "a floating-point result is compared above");
  }

  /** What follows the aggregate becomes vectorized, and then compares NaN differently. */
  private static boolean mayCompareNan(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    if (aggregate.getAggCallList().stream()
        .map(AggregateCall::getType)
        .noneMatch(SqlTypeUtil::isApproximateNumeric)) {
      return false;
    }
    List<RelNode> others = Plans.nodes(Objects.requireNonNull(call.getPlanner().getRoot()));
    others.removeAll(Plans.nodes(aggregate));
    return others.stream()
        .flatMap(rel -> Plans.expressions(rel).stream())
        .anyMatch(e -> Expressions.contains(e, SplitMixedDistinctAggregate::comparesFloatingPoint));
  }

  private static boolean comparesFloatingPoint(RexNode expression) {
    return expression instanceof RexCall
        && SqlTypeUtil.isBoolean(expression.getType())
        && ((RexCall) expression).getOperands().size() > 1
        && RexUtil.types(((RexCall) expression).getOperands()).stream()
            .anyMatch(SqlTypeUtil::isApproximateNumeric);
  }

  @Override
  protected Verdict pays(RelOptRuleCall call, Statistics statistics) {
    Aggregate aggregate = call.rel(0);
    return new Costs(statistics).saves(aggregate, new DistinctStages(aggregate).build());
  }

  @Override
  protected RelNode rewrite(RelOptRuleCall call, RelBuilder builder) {
    return new DistinctStages(call.rel(0)).build();
  }
}
