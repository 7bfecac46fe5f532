package io.propolis.rules.predicate;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.rules.common.AggregatedRows;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Filters rows by a lower bound on their maximum, or an upper bound on their minimum.
 *
 * <pre>
 * Filter(max(v) &gt; 15)              Filter(max(v) &gt; 15)
 *   Aggregate(k, max(v))     =>      Aggregate(k, max(v))
 *     t                                Filter(v &gt; 15) over t
 * </pre>
 *
 * <p>A group that passes has its maximum among the rows that stay. A group that keeps some rows
 * keeps its maximum. One that keeps none failed HAVING, and now is missing or NULL, which fails
 * too. Any other aggregate would miss the dropped rows, so there must be none. Floating-point
 * values are excluded, because Hive's operators disagree on NaN.
 *
 * <p>A comparison costs less than aggregating the row, so the rule pays unless subqueries below
 * compute the argument at great length. It stops when the filter is there.
 */
public final class PushHavingOnExtremum extends HiveRule<AggregatedRows> {
  private static final int MAX_RECOMPUTED_NODES = 200;

  /** Creates the rule. */
  public PushHavingOnExtremum() {
    super(
        Patterns.any(
            Filter.class,
            filter ->
                AggregatedRows.isTop(filter) && extremum(new AggregatedRows(filter)).isPresent()),
        "Filters rows by HAVING max(v) > c or min(v) < c");
  }

  private static Optional<AggregateCall> extremum(AggregatedRows rows) {
    return rows.functions().stream().filter(AggregateCalls::isExtremum).findFirst();
  }

  @Override
  protected Optional<AggregatedRows> match(RelOptRuleCall call) {
    return Optional.of(new AggregatedRows(call.rel(0)))
        .filter(rows -> Comparisons.isSmall(rows.having()) && !rows.isFilteredBy(bound(rows)));
  }

  private static RexNode bound(AggregatedRows rows) {
    Aggregate aggregate = rows.aggregate;
    AggregateCall extremum = extremum(rows).orElseThrow(AssertionError::new);
    RexNode argument = rows.arguments(extremum).get(0);
    boolean lower = AggregateCalls.nameOf(extremum).equals("max");
    Calls calls = new Calls(aggregate);
    Bounds bounds =
        new Bounds(
            aggregate,
            lower,
            (literal, strict) -> Bounds.beyond(calls, argument, literal, lower, strict));
    int column = aggregate.getGroupCount() + aggregate.getAggCallList().indexOf(extremum);
    return Constants.simplify(aggregate, bounds.in(rows.having(), column));
  }

  @Override
  protected Verdict correct(AggregatedRows rows) {
    return Verdict.require(rows.functions().size() == 1, "another aggregate needs all rows")
        .and(
            () -> Comparisons.isOrdered(rows.functions().get(0).getType()),
            "Hive has more than one order for the type")
        .and(() -> Expressions.isMovable(bound(rows)), "the argument cannot be evaluated elsewhere")
        .and(() -> rows.canBeFilteredBy(bound(rows)));
  }

  @Override
  protected Verdict pays(AggregatedRows rows, Statistics statistics) {
    return Verdict.require(
        Inlining.growth(rows.source, bound(rows)) <= MAX_RECOMPUTED_NODES,
        "the filter would compute a long expression once more");
  }

  @Override
  protected RelNode rewrite(AggregatedRows rows, RelBuilder builder) {
    return rows.filtered(bound(rows));
  }
}
