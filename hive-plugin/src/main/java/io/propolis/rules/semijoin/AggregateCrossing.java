package io.propolis.rules.semijoin;

import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Subplans;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;

/** The conditions of {@link PushSemiJoinBelowAggregate}. */
final class AggregateCrossing extends Crossing {
  private final Aggregate aggregate;

  AggregateCrossing(Descent descent, Surroundings surroundings) {
    super(descent, surroundings);
    aggregate = (Aggregate) semiJoin.left;
  }

  @Override
  Verdict keepsRows() {
    return Verdict.require(aggregate.getGroupCount() > 0, "the aggregate is global")
        .and(
            () -> semiJoin.columns().length() <= aggregate.getGroupCount(),
            "the condition reads an aggregated value")
        .and(
            () ->
                aggregate.getGroupSets().stream().allMatch(set -> set.contains(landed().columns())),
            "a key is missing from a grouping set")
        .and(() -> hasExactKeys(semiJoin));
  }

  @Override
  Verdict isPromising(Statistics statistics) {
    return landed().isCheap(statistics);
  }

  @Override
  RelNode crossed(Function<SemiJoinFilter, RelNode> land) {
    return Subplans.withInput(aggregate, 0, land.apply(landed()));
  }

  private SemiJoinFilter landed() {
    return semiJoin.renumbered(aggregate.getInput(), aggregate.getGroupSet()::nth);
  }
}
