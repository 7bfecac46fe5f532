package io.propolis.rules.repair;

import io.propolis.rules.repair.filter.RepairBranchFilter;
import io.propolis.rules.repair.filter.RepairNarrowedWhen;
import io.propolis.rules.repair.filter.RepairNullBound;
import io.propolis.rules.repair.filter.RepairUnmatchableInList;
import io.propolis.rules.repair.function.RepairNanComparison;
import io.propolis.rules.repair.function.RepairRowModeOperand;
import io.propolis.rules.repair.function.RepairSplitCharacter;
import io.propolis.rules.repair.function.RepairVectorizedCall;
import io.propolis.rules.repair.function.RepairVectorizedText;
import io.propolis.rules.repair.function.RepairVectorizedWidth;
import io.propolis.rules.repair.grouping.RepairUniqueSubtotals;
import io.propolis.rules.repair.grouping.RepairWithinGroup;
import io.propolis.rules.repair.join.RepairCompositeBloomFilter;
import io.propolis.rules.repair.join.RepairSharedBloomFilter;
import io.propolis.rules.repair.order.RepairOrderByPosition;
import io.propolis.rules.repair.order.RepairStringOrder;
import io.propolis.rules.repair.partition.RepairNegatedPruning;
import io.propolis.rules.repair.partition.RepairNullTextPartition;
import io.propolis.rules.repair.snapshot.RepairMixedSnapshots;
import io.propolis.rules.repair.subquery.RepairExistsOverAggregate;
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
              RepairNarrowedWhen.class,
              RepairMixedSnapshots.class,
              RepairNullBound.class,
              RepairUniqueSubtotals.class,
              RepairWithinGroup.class,
              RepairNegatedPruning.class,
              RepairBranchFilter.class,
              RepairOrderByPosition.class,
              RepairNullTextPartition.class,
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
              RepairCompositeBloomFilter.class,
              RepairSharedBloomFilter.class));

  private WovenRepairs() {}
}
