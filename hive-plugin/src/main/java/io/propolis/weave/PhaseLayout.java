package io.propolis.weave;

import io.propolis.api.Phase;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Recognises the steps of {@code applyPreJoinOrderingTransforms} by the rule classes in them. Links
 * to nothing of Hive's, so that it can judge an unknown Hive.
 */
public final class PhaseLayout {
  private static final Map<String, Phase> LANDMARKS = new LinkedHashMap<>();

  static {
    mark(
        Phase.SET_OPS,
        "HiveIntersectMergeRule",
        "HiveIntersectRewriteRule",
        "HiveExceptRewriteRule");
    mark(
        Phase.DISTINCT_AGGREGATES,
        "HiveRewriteToDataSketchesRules",
        "HiveExpandDistinctAggregatesRule");
    mark(Phase.PRE_FILTER, "HivePreFilteringRule");
    mark(Phase.PPD, "HiveJoinAddNotNullRule");
    mark(Phase.LIMIT, "HiveSortJoinReduceRule", "HiveSortRemoveRule", "HiveSortLimitRemoveRule");
    mark(Phase.PARTITION_PRUNING, "HivePartitionPruneRule");
    mark(Phase.COLUMN_PRUNING, "HiveFieldTrimmerRule", "HiveFilterProjectTSTransposeRule");
    mark(Phase.ANTI_JOIN, "HiveRemoveSqCountCheck", "HiveAntiSemiJoinRule");
    mark(Phase.EMPTY_PRUNING, "HiveRemoveEmptySingleRules", "PruneEmptyRules");
  }

  private PhaseLayout() {}

  private static void mark(Phase phase, String... classes) {
    Arrays.stream(classes).forEach(name -> LANDMARKS.put(name, phase));
  }

  /**
   * Takes the names of a step's classes, with dots or slashes. A nested class counts as its outer
   * one.
   */
  public static Optional<Phase> phaseOf(Stream<String> classes) {
    return classes
        .map(name -> name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('/')) + 1))
        .map(
            name -> LANDMARKS.get(name.contains("$") ? name.substring(0, name.indexOf('$')) : name))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** Takes the classes of each step in the order of Hive's source, and says what is unexpected. */
  static Optional<String> surprise(List<List<String>> steps) {
    Set<Phase> missing = EnumSet.copyOf(LANDMARKS.values());
    Phase previous = Phase.SET_OPS;
    for (int i = 0; i < steps.size(); i++) {
      Optional<Phase> phase = phaseOf(steps.get(i).stream());
      if (!phase.isPresent()) {
        return Optional.of("step " + (i + 1) + " of the pre-join phases is unknown");
      }
      if (phase.get().compareTo(previous) < 0) {
        return Optional.of("phase " + phase.get() + " follows " + previous);
      }
      previous = phase.get();
      missing.remove(previous);
    }
    return missing.stream().findFirst().map(phase -> "phase " + phase + " is missing");
  }
}
