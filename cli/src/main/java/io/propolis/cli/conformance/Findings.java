package io.propolis.cli.conformance;

import io.propolis.cli.measure.TextTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** What a run has compared and found: one example for each subject, types and verdict. */
final class Findings {
  private final Map<List<String>, Disagreement> found = new LinkedHashMap<>();
  private int compared;

  void count() {
    compared++;
  }

  /** Returns whether there is an example already that the plugin guards against. */
  boolean hasGuarded(String subject, String types) {
    return found.containsKey(List.of(subject, types, Disagreement.GUARDED));
  }

  void add(Disagreement it) {
    found.putIfAbsent(List.of(it.subject(), it.types(), it.verdict()), it);
  }

  boolean hasFault() {
    return found.values().stream().anyMatch(Disagreement::isFault);
  }

  String report(String version, boolean eachType) {
    Map<List<String>, List<Disagreement>> groups =
        found.values().stream()
            .collect(
                Collectors.groupingBy(
                    it -> List.of(it.subject(), it.verdict(), eachType ? it.types() : ""),
                    LinkedHashMap::new,
                    Collectors.toList()));
    TextTable<List<Disagreement>> table =
        new TextTable<>(new ArrayList<>(groups.values()))
            .text("What", group -> group.get(0).subject())
            .text("Types", Findings::types)
            .text("Plugin", group -> group.get(0).verdict())
            .text("Example", group -> StringUtils.abbreviate(group.get(0).example(), 200));
    return "%s%nHive %s: %,d comparisons, %,d disagreements, %,d that the plugin misses%n"
        .formatted(
            table,
            version,
            compared,
            found.size(),
            found.values().stream().filter(Disagreement::isFault).count());
  }

  private static String types(List<Disagreement> group) {
    return group.get(0).types() + (group.size() == 1 ? "" : " and " + (group.size() - 1) + " more");
  }
}
