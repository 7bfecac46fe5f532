package io.propolis.rules.notnull;

import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Makes an outer join inner, or a full join one-sided, if the filter above it drops the padded
 * rows.
 *
 * <pre>
 * Filter(upper(b.s) = 'X')         Filter(upper(b.s) = 'X')
 *   LeftJoin(a, b)           =>      InnerJoin(a, b)
 * </pre>
 *
 * <p>Hive does this only for Calcite's own operators. This rule also sees through Hive's functions,
 * CASE, IN and OR. The two joins differ in the padded rows alone, and the filter is true for none
 * of them, whatever the other side holds. The filter then sinks into the join, and the join takes
 * part in join ordering; that cannot lose. Each firing removes a padded side, so the rule stops.
 */
public final class TightenOuterJoin extends HiveRule<Filter> {
  /** Creates the rule. */
  public TightenOuterJoin() {
    super(
        Patterns.any(Filter.class, TightenOuterJoin::rejectsPadding),
        "Makes an outer join inner if a filter on Hive's functions drops its padded rows");
  }

  private static boolean rejectsPadding(Filter filter) {
    RelNode input = Plans.input(filter, 0);
    return input instanceof Join
        && typeUnder(filter.getCondition(), (Join) input) != ((Join) input).getJoinType();
  }

  /** Returns the join type that gives the same rows under a filter. */
  static JoinRelType typeUnder(RexNode condition, Join join) {
    int width = Subplans.width(join.getLeft());
    JoinRelType type = join.getJoinType();
    if (type.generatesNullsOnLeft() && Nulls.rejects(condition, ImmutableBitSet.range(width))) {
      type = type.cancelNullsOnLeft();
    }
    if (type.generatesNullsOnRight()
        && Nulls.rejects(condition, ImmutableBitSet.range(width, Subplans.width(join)))) {
      type = type.cancelNullsOnRight();
    }
    return type;
  }

  @Override
  protected Optional<Filter> match(RelOptRuleCall call) {
    return Optional.of(call.rel(0));
  }

  @Override
  protected Verdict correct(Filter filter) {
    return Verdict.require(
            Hazards.isDeterministic(filter.getCondition()), "the filter is not deterministic")
        .and(
            () -> !Hazards.canThrow(filter.getCondition()),
            "the filter could fail on rows without a partner, to which it would sink");
  }

  @Override
  protected RelNode rewrite(Filter filter, RelBuilder builder) {
    Join join = (Join) Plans.input(filter, 0);
    RelNode tight =
        join.copy(
            join.getTraitSet(),
            join.getCondition(),
            join.getLeft(),
            join.getRight(),
            typeUnder(filter.getCondition(), join),
            join.isSemiJoinDone());
    return Subplans.withInput(filter, 0, Calls.conform(tight, join.getRowType()));
  }
}
