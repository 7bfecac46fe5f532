package io.propolis.rules.semijoin;

import io.propolis.api.Estimate;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Subplans;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;

/** The conditions of {@link PushSemiJoinBelowAggregate}. */
final class AggregateCrossing extends Crossing {
  /** With more rows than this to a group, map-side aggregation is about as cheap as the probe. */
  private static final double CHEAP_ROWS_PER_GROUP = 10;

  private static final double MOST_KEPT = 0.5;
  private static final double MOST_KEPT_IF_CHEAP = 0.2;

  private final Aggregate aggregate;

  AggregateCrossing(Descent descent, Surroundings surroundings) {
    super(descent, surroundings);
    aggregate = (Aggregate) probe.left;
  }

  @Override
  Verdict keepsRows() {
    return Verdict.require(aggregate.getGroupCount() > 0, "the aggregate is global")
        .and(
            () -> probe.columns().length() <= aggregate.getGroupCount(),
            "the condition reads an aggregated value")
        .and(
            () ->
                aggregate.getGroupSets().stream().allMatch(set -> set.contains(landed().columns())),
            "a key is missing from a grouping set")
        .and(() -> hasExactKeys(probe));
  }

  @Override
  Verdict savesWork(Statistics statistics) {
    SemiJoinFilter landed = landed();
    Estimate rowsPerGroup = statistics.rows(landed.left).per(statistics.rows(aggregate));
    boolean cheap = rowsPerGroup.value() > CHEAP_ROWS_PER_GROUP;
    return landed
        .kept(statistics)
        .atMost(cheap ? MOST_KEPT_IF_CHEAP : MOST_KEPT, "the join filters too little")
        // How much an anti join drops is a weak estimate, so it moves only where the stakes are
        // high.
        .and(
            () ->
                probe.isAnti()
                    ? rowsPerGroup.atMost(CHEAP_ROWS_PER_GROUP, "the aggregate is cheap")
                    : Verdict.yes())
        .and(() -> landed.isCheap(statistics));
  }

  @Override
  Estimate rowsAtStake() {
    SemiJoinFilter landed = landed();
    return goesOn(landed) ? super.rowsAtStake() : surroundings.statistics.rows(landed.left);
  }

  @Override
  RelNode crossed() {
    return Subplans.withInput(aggregate, 0, landed().build());
  }

  private SemiJoinFilter landed() {
    return probe.renumbered(aggregate.getInput(), aggregate.getGroupSet()::nth);
  }
}
