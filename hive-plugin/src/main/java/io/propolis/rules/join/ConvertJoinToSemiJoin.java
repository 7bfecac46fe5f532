package io.propolis.rules.join;

import io.propolis.api.Costs;
import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.rules.common.RequiredColumns;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.tools.RelBuilder;

/**
 * Turns an inner join into a semi join where the rows that it repeats are discarded anyway.
 *
 * <pre>
 * Aggregate(a.x; max(a.y))         Aggregate(a.x; max(a.y))
 *   Join(a.k = b.k)          =&gt;      SemiJoin(a.k = b.k)
 *     a, b                             a, b
 * </pre>
 *
 * <p>Both joins give the same rows of {@code a}; they differ in how often. So nothing above may
 * need a column of {@code b}, other than a key that {@code a} has too, and every use of the join
 * must end in something that ignores duplicates: DISTINCT, MIN, MAX, a DISTINCT aggregate, or the
 * look-up side of a semi or anti join. On the way there may be filters, projections, joins and
 * unions, but no window, limit or {@code rand()}. The condition stays as it is, so NULL keys and
 * empty inputs behave as before.
 *
 * <p>It pays when the join repeats many rows. Otherwise a semi join only hinders Hive's join
 * ordering. Each firing leaves one inner join less.
 */
final class ConvertJoinToSemiJoin extends HiveRule<Existence> {
  ConvertJoinToSemiJoin() {
    super(
        Patterns.any(Join.class, join -> join.getJoinType() == JoinRelType.INNER),
        "Turns a join whose duplicates are discarded into a semi join");
  }

  @Override
  protected Optional<Existence> match(RelOptRuleCall call) {
    return Existence.of(call.rel(0), RequiredColumns.of(call))
        .filter(it -> !it.plan.keys().isEmpty());
  }

  @Override
  protected Verdict correct(Existence existence) {
    return Verdict.require(
            Hazards.isDeterministic(existence.join.getCondition()),
            "the condition is not deterministic")
        .and(
            () -> existence.plan.comparisons().size() == existence.plan.conjuncts.size(),
            "a conjunct is no comparison of the two sides, which Hive's semi join may not resolve");
  }

  @Override
  protected Verdict pays(Existence existence, Statistics statistics) {
    Costs costs = new Costs(statistics);
    return Costs.saves(
        costs.ofGrouped(existence.join),
        costs.ofGrouped(existence.plan.build()),
        "the join repeats too few rows");
  }

  @Override
  protected RelNode rewrite(Existence existence, RelBuilder builder) {
    return existence.required.standIn(existence.join, existence.side, existence.plan.build());
  }
}
