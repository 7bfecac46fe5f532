package io.propolis.rules.workaround;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.RuleInfo;
import io.propolis.hive.statement.Workaround;
import io.propolis.rules.repair.filter.RepairBranchFilter;
import io.propolis.rules.repair.filter.RepairNarrowedWhen;
import io.propolis.rules.repair.filter.RepairNullBound;
import io.propolis.rules.repair.filter.RepairUnmatchableInList;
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
import io.propolis.rules.repair.vector.RepairNanComparison;
import io.propolis.rules.workaround.ast.LateralViewNames;
import io.propolis.rules.workaround.ast.LeftoverSearch;
import io.propolis.rules.workaround.ast.SemiJoinColumns;
import io.propolis.rules.workaround.ast.UnspelledTypes;
import io.propolis.rules.workaround.calcite.ConstantGroupingKeys;
import io.propolis.rules.workaround.calcite.DecorrelatedEmptyInput;
import io.propolis.rules.workaround.calcite.DeterminedGroupingKeys;
import io.propolis.rules.workaround.calcite.DistrustedKeys;
import io.propolis.rules.workaround.calcite.EndlessPushDown;
import io.propolis.rules.workaround.calcite.JoinBack;
import io.propolis.rules.workaround.calcite.MissingEstimate;
import io.propolis.rules.workaround.calcite.NarrowedNullability;
import io.propolis.rules.workaround.calcite.NotNullOverWindows;
import io.propolis.rules.workaround.operators.MergedDistinctColumns;
import io.propolis.rules.workaround.operators.MixedPruningKey;
import io.propolis.rules.workaround.operators.NeededCrossProduct;
import io.propolis.rules.workaround.operators.OverflowingHashTable;
import io.propolis.rules.workaround.operators.PreparedProjections;
import io.propolis.rules.workaround.operators.ReusedScratchColumn;
import io.propolis.rules.workaround.operators.SurrogateKeyCopy;
import io.propolis.rules.workaround.operators.UnreadZonedColumn;
import io.propolis.rules.workaround.operators.WideBetween;
import io.propolis.rules.workaround.sharedwork.NamelessShuffleKey;
import io.propolis.rules.workaround.sharedwork.SharedLateralView;
import io.propolis.rules.workaround.sharedwork.StaleSharedWork;
import io.propolis.rules.workaround.sharedwork.StrandedVertices;
import io.propolis.weave.Installer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/** The one list of workarounds. */
public final class Workarounds {
  /** Edits of one place run in this order. */
  public static final List<Class<? extends Workaround>> ALL =
      Collections.unmodifiableList(
          Arrays.asList(
              // Reading the query
              RepairUnmatchableInList.class,
              RepairExistsOverAggregate.class,
              RepairNarrowedWhen.class,
              // Calcite's phases
              RepairMixedSnapshots.class,
              DecorrelatedEmptyInput.class,
              RepairNullBound.class,
              EndlessPushDown.class,
              NotNullOverWindows.class,
              ConstantGroupingKeys.class,
              DeterminedGroupingKeys.class,
              RepairUniqueSubtotals.class,
              RepairWithinGroup.class,
              RepairNegatedPruning.class,
              DistrustedKeys.class,
              MissingEstimate.class,
              JoinBack.class,
              NarrowedNullability.class,
              // The way back to the AST
              LeftoverSearch.class,
              UnspelledTypes.class,
              LateralViewNames.class,
              SemiJoinColumns.class,
              // Hive's operators
              NeededCrossProduct.class,
              OverflowingHashTable.class,
              SurrogateKeyCopy.class,
              MergedDistinctColumns.class,
              RepairBranchFilter.class,
              RepairOrderByPosition.class,
              RepairNullTextPartition.class,
              RepairDecimalOperand.class,
              WideBetween.class,
              MixedPruningKey.class,
              UnreadZonedColumn.class,
              ReusedScratchColumn.class,
              RepairNanComparison.class,
              RepairStringOrder.class,
              RepairCompositeBloomFilter.class,
              RepairSharedBloomFilter.class,
              PreparedProjections.class,
              StaleSharedWork.class,
              StrandedVertices.class,
              NamelessShuffleKey.class,
              SharedLateralView.class));

  private Workarounds() {}

  /** Describes each, installed or not. */
  public static List<RuleInfo> describe() {
    List<RuleInfo> all = new ArrayList<>();
    for (Class<? extends Workaround> type : ALL) {
      try {
        all.add(type.getConstructor().newInstance().info());
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot create " + type, e);
      }
    }
    return all;
  }

  /** Returns the plan as the workarounds of a place leave it. */
  public static RelNode edit(Place place, RelNode plan) {
    RelNode current = plan;
    for (Workaround workaround : installed()) {
      if (workaround.places().contains(place) && Workaround.isOn(workaround.getClass())) {
        RelNode edited = Plans.editBottomUp(current, workaround::edit);
        if (!edited.equals(Plans.unwrap(current)) && Workaround.acts(workaround.getClass())) {
          current = edited;
        }
      }
    }
    return current;
  }

  /** Returns one of Hive's rules, behind the workarounds that stand in for it. */
  public static RelOptRule standIn(Phase phase, RelOptRule rule) {
    RelOptRule current = rule;
    for (Workaround workaround : installed()) {
      current = workaround.standIn(phase, current);
    }
    return current;
  }

  private static List<Workaround> installed() {
    return Installer.installed().values().stream()
        .filter(Workaround.class::isInstance)
        .map(Workaround.class::cast)
        .collect(Collectors.toList());
  }
}
