package io.propolis.rules.repair;

import io.propolis.rules.repair.cte.RepairCteColumnList;
import io.propolis.rules.repair.filter.RepairBranchFilter;
import io.propolis.rules.repair.filter.RepairCharToString;
import io.propolis.rules.repair.filter.RepairFilteredTotalWithoutCbo;
import io.propolis.rules.repair.filter.RepairLateralViewFilter;
import io.propolis.rules.repair.filter.RepairNarrowedWhen;
import io.propolis.rules.repair.filter.RepairNullBound;
import io.propolis.rules.repair.filter.RepairUnmatchableInList;
import io.propolis.rules.repair.function.RepairNanComparison;
import io.propolis.rules.repair.function.RepairRowModeOperand;
import io.propolis.rules.repair.function.RepairSplitCharacter;
import io.propolis.rules.repair.function.RepairVectorizedCall;
import io.propolis.rules.repair.function.RepairVectorizedText;
import io.propolis.rules.repair.function.RepairVectorizedWidth;
import io.propolis.rules.repair.grouping.RepairDistinctWithConstant;
import io.propolis.rules.repair.grouping.RepairFloatKeys;
import io.propolis.rules.repair.grouping.RepairJoinedSubtotal;
import io.propolis.rules.repair.grouping.RepairUniqueSubtotals;
import io.propolis.rules.repair.grouping.RepairWithinGroup;
import io.propolis.rules.repair.join.RepairCompositeBloomFilter;
import io.propolis.rules.repair.join.RepairPartitionedOuterJoin;
import io.propolis.rules.repair.join.RepairSharedBloomFilter;
import io.propolis.rules.repair.order.RepairOrderByPosition;
import io.propolis.rules.repair.order.RepairStringOrder;
import io.propolis.rules.repair.partition.RepairNegatedPruning;
import io.propolis.rules.repair.partition.RepairNullTextPartition;
import io.propolis.rules.repair.reader.RepairReaderFilter;
import io.propolis.rules.repair.reader.RepairTextReader;
import io.propolis.rules.repair.snapshot.RepairMixedSnapshots;
import io.propolis.rules.repair.subquery.RepairExistsOverAggregate;
import io.propolis.rules.repair.subquery.RepairSubqueryBesideStar;
import io.propolis.rules.repair.using.RepairJoinUsing;
import io.propolis.rules.repair.vector.RepairDecimalOperand;
import io.propolis.rules.repair.vector.RepairDecimalScale;
import io.propolis.rules.repair.vector.RepairScratchColumn;
import io.propolis.weave.Woven;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The woven rules of the {@code repair} family, in the order in which Hive reaches them. */
public final class WovenRepairs {
  public static final List<Class<? extends Woven>> ALL =
      Collections.unmodifiableList(
          Arrays.asList(
              RepairUnmatchableInList.class,
              RepairExistsOverAggregate.class,
              RepairJoinUsing.class,
              RepairNarrowedWhen.class,
              RepairMixedSnapshots.class,
              RepairSubqueryBesideStar.class,
              RepairNullBound.class,
              RepairUniqueSubtotals.class,
              RepairWithinGroup.class,
              RepairDistinctWithConstant.class,
              RepairLateralViewFilter.class,
              RepairFilteredTotalWithoutCbo.class,
              RepairJoinedSubtotal.class,
              RepairNegatedPruning.class,
              RepairBranchFilter.class,
              RepairCharToString.class,
              RepairCteColumnList.class,
              RepairOrderByPosition.class,
              RepairNullTextPartition.class,
              RepairFloatKeys.class,
              RepairDecimalOperand.class,
              RepairDecimalScale.class,
              RepairScratchColumn.class,
              RepairNanComparison.class,
              RepairVectorizedText.class,
              RepairVectorizedCall.class,
              RepairVectorizedWidth.class,
              RepairSplitCharacter.class,
              RepairRowModeOperand.class,
              RepairStringOrder.class,
              RepairPartitionedOuterJoin.class,
              RepairCompositeBloomFilter.class,
              RepairSharedBloomFilter.class,
              RepairReaderFilter.class,
              RepairTextReader.class));

  private WovenRepairs() {}
}
