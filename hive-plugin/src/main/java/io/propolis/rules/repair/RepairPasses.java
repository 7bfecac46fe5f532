package io.propolis.rules.repair;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.rules.common.PassOrder;
import io.propolis.rules.repair.filter.RepairCharConstant;
import io.propolis.rules.repair.filter.RepairCharPadding;
import io.propolis.rules.repair.filter.RepairDroppedNotNull;
import io.propolis.rules.repair.grouping.RepairDistinctCounts;
import io.propolis.rules.repair.grouping.RepairFilteredTotal;
import io.propolis.rules.repair.grouping.RepairSubtotalKey;
import io.propolis.rules.repair.grouping.RepairTotalOfNoPartitions;
import io.propolis.rules.repair.grouping.RepairTotalOfNothing;
import io.propolis.rules.repair.grouping.RepairTwinGroupingKeys;
import io.propolis.rules.repair.grouping.RepairVariance;
import io.propolis.rules.repair.join.RepairAggregateOfUniqueSide;
import io.propolis.rules.repair.join.RepairAntiJoinCondition;
import io.propolis.rules.repair.join.RepairAntiJoinNullTest;
import io.propolis.rules.repair.join.RepairAntiJoinOnNullText;
import io.propolis.rules.repair.join.RepairNestedJoinKeys;
import io.propolis.rules.repair.join.RepairSelfJoinAlias;
import io.propolis.rules.repair.join.RepairSemiJoinConversion;
import io.propolis.rules.repair.order.RepairDroppedOffset;
import io.propolis.rules.repair.partition.RepairNullPartition;
import io.propolis.rules.repair.subquery.RepairCorrelatedAggregate;
import io.propolis.rules.repair.subquery.RepairCorrelatedJoin;
import io.propolis.rules.repair.subquery.RepairCorrelatedLimit;
import io.propolis.rules.repair.subquery.RepairCorrelationOnNull;
import io.propolis.rules.repair.subquery.RepairGroupingSetsNearSubquery;
import io.propolis.rules.repair.subquery.RepairNestedSubquery;
import io.propolis.rules.repair.subquery.RepairRepeatedOuterRows;
import io.propolis.rules.repair.union.RepairUnionOfTableFunctions;
import io.propolis.rules.repair.vector.RepairNanExtremum;
import io.propolis.rules.repair.vector.RepairParquetNesting;
import io.propolis.rules.repair.vector.RepairSharedStructFields;
import io.propolis.rules.repair.window.RepairFirstValueFrame;
import io.propolis.rules.repair.window.RepairFrameOfNulls;
import io.propolis.rules.repair.window.RepairIgnoreNulls;
import io.propolis.rules.repair.window.RepairMovingFrame;
import io.propolis.rules.repair.window.RepairSemiJoinOverWindow;
import io.propolis.rules.repair.window.RepairVectorizedWindow;
import io.propolis.rules.repair.window.RepairWindowKeys;
import io.propolis.rules.repair.window.RepairWindowTies;
import io.propolis.rules.repair.window.RepairWindowTotals;
import io.propolis.rules.repair.window.RepairWindowTypes;
import java.util.Arrays;
import java.util.List;

/** The {@code repair} family. */
public final class RepairPasses implements PassProvider {
  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        PassOrder.REPAIR_SUBQUERIES
            .of(Registry.REPAIR_FAMILY)
            .rules(
                new RepairCorrelatedAggregate(),
                new RepairCorrelatedLimit(),
                new RepairCorrelationOnNull(),
                new RepairRepeatedOuterRows(),
                new RepairCorrelatedJoin(),
                new RepairNestedSubquery(),
                new RepairGroupingSetsNearSubquery())
            .build(),
        PassOrder.REPAIR_PRUNING
            .of(Registry.REPAIR_FAMILY)
            .rules(new RepairNullPartition())
            .build(),
        PassOrder.REPAIR_TRANSLATION
            .of(Registry.REPAIR_FAMILY)
            .rules(
                new RepairCharPadding(),
                new RepairSelfJoinAlias(),
                new RepairFrameOfNulls(),
                new RepairDroppedNotNull(),
                new RepairTotalOfNoPartitions(),
                new RepairVectorizedWindow())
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
        new RepairDistinctCounts(),
        new RepairVariance(),
        new RepairDroppedOffset(),
        new RepairUnionOfTableFunctions(),
        new RepairSubtotalKey(),
        new RepairCharConstant(),
        new RepairFilteredTotal(),
        new RepairTotalOfNothing(),
        new RepairTwinGroupingKeys());
  }

  @Override
  public List<PhysicalRule<?>> physicalRules() {
    return Arrays.asList(
        new RepairAntiJoinOnNullText(),
        new RepairWindowTies(),
        new RepairParquetNesting(),
        new RepairSharedStructFields(),
        new RepairIgnoreNulls(),
        new RepairFirstValueFrame(),
        new RepairWindowTypes(),
        new RepairWindowTotals(),
        new RepairWindowKeys(),
        new RepairMovingFrame(),
        new RepairNanExtremum(),
        new RepairNestedJoinKeys());
  }
}
