package io.propolis.hive.install;

import static org.assertj.core.api.Assertions.assertThat;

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
    assertThat(Linkage.obstacle(getClass().getClassLoader())).isEmpty();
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
  void refusesAHiveThatLacksALinkedClass() {
    ClassLoader hive =
        new ClassLoader(getClass().getClassLoader()) {
          @Override
          public URL getResource(String name) {
            return name.endsWith("/HiveAntiJoin.class") ? null : super.getResource(name);
          }
        };

    assertThat(Linkage.obstacle(hive)).get().asString().contains("this Hive lacks", "HiveAntiJoin");
  }

  @Test
  void refusesAClassPathWithoutHive() {
    assertThat(Linkage.obstacle(ClassLoader.getPlatformClassLoader()))
        .contains("Hive's planner is not on the class path");
  }
}
