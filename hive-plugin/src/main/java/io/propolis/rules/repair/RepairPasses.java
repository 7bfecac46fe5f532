package io.propolis.rules.repair;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import java.util.Arrays;
import java.util.List;

/** The {@code repair} family. */
public final class RepairPasses implements PassProvider {
  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        Pass.builder("repair-subqueries", Place.before(Phase.SUBQUERIES))
            .family(Registry.REPAIR_FAMILY)
            .rules(
                new RepairCorrelatedAggregate(),
                new RepairCorrelatedLimit(),
                new RepairCorrelationOnNull(),
                new RepairRepeatedOuterRows(),
                new RepairCorrelatedJoin(),
                new RepairNestedSubquery(),
                new RepairGroupingSetsNearSubquery())
            .build(),
        Pass.builder("repair-pruning", Place.before(Phase.PARTITION_PRUNING))
            .family(Registry.REPAIR_FAMILY)
            .rank(Integer.MAX_VALUE)
            .rules(new RepairNullPartition())
            .build(),
        // Last of all, so that it also covers what other passes build, and nothing undoes it.
        Pass.builder("repair-translation", Place.after(Phase.POST_JOIN))
            .family(Registry.REPAIR_FAMILY)
            .rank(Integer.MAX_VALUE)
            .rules(
                new RepairLateralViewFilter(),
                new RepairAntiJoinOnNullText(),
                new RepairCharPadding(),
                new RepairDroppedNotNull(),
                new RepairJoinedSubtotal(),
                new RepairTotalOfNoPartitions(),
                new RepairVectorizedWindow(),
                new RepairWindowTies())
            .build());
  }

  @Override
  public List<RuleGuard> guards() {
    return Arrays.asList(
        new RepairAntiJoinNullTest(),
        new RepairAntiJoinCondition(),
        new RepairSemiJoinConversion(),
        new RepairSemiJoinOverWindow(),
        new RepairAggregateOfUniqueSide(),
        new RepairMixedSnapshots(),
        new RepairSubtotalKey(),
        new RepairTotalOfNothing(),
        new RepairTwinGroupingKeys());
  }
}
