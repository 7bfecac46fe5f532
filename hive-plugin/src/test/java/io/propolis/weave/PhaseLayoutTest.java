package io.propolis.weave;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.rules.notnull.BypassNullJoinKeys;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PhaseLayoutTest {
  private static final List<String> STEPS =
      List.of(
          "HiveIntersectMergeRule",
          "HiveExpandDistinctAggregatesRule",
          "HivePreFilteringRule",
          "HiveJoinAddNotNullRule",
          "HiveSortLimitRemoveRule",
          "HivePartitionPruneRule",
          "HiveFieldTrimmerRule",
          "HiveAntiSemiJoinRule",
          "HiveRemoveEmptySingleRules$1");

  private static Optional<String> surpriseAfter(Consumer<List<String>> change) {
    List<String> steps = new ArrayList<>(STEPS);
    change.accept(steps);
    return PhaseLayout.surprise(
        steps.stream().map(name -> List.of("java/util/List", "org/example/" + name)).toList());
  }

  @Test
  void acceptsTheKnownLayout() {
    assertThat(surpriseAfter(steps -> {})).isEmpty();
    assertThat(new Linkage(getClass().getClassLoader(), List.of()).surpriseInPlanner()).isEmpty();
  }

  @Test
  void refusesANewStep() {
    assertThat(surpriseAfter(steps -> steps.add(2, "HiveFutureRule")))
        .contains("step 3 of the pre-join phases is unknown");
  }

  @Test
  void refusesAnotherOrder() {
    assertThat(surpriseAfter(steps -> Collections.swap(steps, 5, 6)))
        .contains("phase partition-pruning follows column-pruning");
  }

  @Test
  void refusesAMissingPhase() {
    assertThat(surpriseAfter(steps -> steps.remove(3))).contains("phase ppd is missing");
  }

  @Test
  void missingClassIsAnObstacleOnlyForWhatNeedsIt() {
    ClassLoader hive =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          public URL getResource(String name) {
            return name.endsWith("/HiveAntiJoin.class") ? null : super.getResource(name);
          }
        };

    Linkage linkage = new Linkage(hive, List.of());

    assertThat(linkage.obstacle(BypassNullJoinKeys.class))
        .get()
        .asString()
        .contains("this Hive lacks", "HiveAntiJoin");
    assertThat(linkage.obstacle(PhaseLayout.class)).isEmpty();
  }

  @Test
  void refusesAClassPathWithoutHive() {
    assertThat(new Linkage(ClassLoader.getPlatformClassLoader(), List.of()).surpriseInPlanner())
        .contains("Hive's planner is not on the class path");
  }
}
