package io.propolis.rules.workaround;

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
import io.propolis.rules.workaround.operators.GroupingSetsOfUnion;
import io.propolis.rules.workaround.operators.MergedDistinctColumns;
import io.propolis.rules.workaround.operators.MixedPruningKey;
import io.propolis.rules.workaround.operators.NeededCrossProduct;
import io.propolis.rules.workaround.operators.OverflowingHashTable;
import io.propolis.rules.workaround.operators.PreparedProjections;
import io.propolis.rules.workaround.operators.SurrogateKeyCopy;
import io.propolis.rules.workaround.operators.UnreadZonedColumn;
import io.propolis.rules.workaround.operators.WideBetween;
import io.propolis.rules.workaround.sharedwork.NamelessShuffleKey;
import io.propolis.rules.workaround.sharedwork.SharedLateralView;
import io.propolis.rules.workaround.sharedwork.StaleSharedWork;
import io.propolis.rules.workaround.sharedwork.StrandedVertices;
import io.propolis.weave.Woven;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The {@code workaround} family, in the order in which Hive reaches them. */
public final class Workarounds {
  public static final List<Class<? extends Woven>> ALL =
      Collections.unmodifiableList(
          Arrays.asList(
              DecorrelatedEmptyInput.class,
              EndlessPushDown.class,
              NotNullOverWindows.class,
              ConstantGroupingKeys.class,
              DeterminedGroupingKeys.class,
              DistrustedKeys.class,
              MissingEstimate.class,
              JoinBack.class,
              NarrowedNullability.class,
              LeftoverSearch.class,
              UnspelledTypes.class,
              LateralViewNames.class,
              SemiJoinColumns.class,
              NeededCrossProduct.class,
              OverflowingHashTable.class,
              SurrogateKeyCopy.class,
              MergedDistinctColumns.class,
              WideBetween.class,
              MixedPruningKey.class,
              GroupingSetsOfUnion.class,
              UnreadZonedColumn.class,
              PreparedProjections.class,
              StaleSharedWork.class,
              StrandedVertices.class,
              NamelessShuffleKey.class,
              SharedLateralView.class));

  private Workarounds() {}
}
