package io.propolis.cli.log;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.TextTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Ranks the runs of a log by statement and by rule.
 *
 * @param top the most statements in a table
 */
record LogSummary(List<Run> runs, int top, boolean showsText) {
  private static final Comparator<Group> MAX_RUNS =
      Comparator.comparingInt(group -> -group.runs().size());
  private static final Comparator<Group> MAX_SAVED =
      largest(run -> run.saving).thenComparing(largest(run -> run.seconds)).thenComparing(MAX_RUNS);

  /** The runs of one statement, or of one rule. */
  private record Group(String name, List<Run> runs) {
    Run last() {
      return runs.get(runs.size() - 1);
    }

    /** NaN if no run has the figure. */
    double total(ToDoubleFunction<Run> figure) {
      return runs.stream()
          .mapToDouble(figure)
          .filter(Double::isFinite)
          .reduce(Double::sum)
          .orElse(Double.NaN);
    }
  }

  private static Comparator<Group> largest(ToDoubleFunction<Run> figure) {
    return Comparator.comparingDouble(
        group -> Double.isNaN(group.total(figure)) ? 0 : -group.total(figure));
  }

  String render() {
    if (runs.isEmpty()) {
      return "No changed statement in the log. Propolis writes its lines at level INFO of the"
          + " logger io.propolis, in every mode but off.\n";
    }
    return "Changed runs: %s, of which %s only in shadow mode. Distinct statements: %s.\n"
            .formatted(runs.size(), runs.stream().filter(run -> run.shadow).count(), distinct(runs))
        + statements(
            "Repaired: on stock Hive and in shadow mode, their rows may be wrong",
            run -> run.repairs,
            MAX_RUNS,
            false)
        + statements(
            "Fell back: they failed with these rewrites, and worked without",
            run -> run.failedRewrites,
            MAX_RUNS,
            false)
        + statements(
            "Rewritten, by estimated saving in seconds of one core, then by time",
            run -> run.rewrites,
            MAX_SAVED,
            true)
        + rules();
  }

  private String statements(
      String title, Function<Run, Set<String>> rules, Comparator<Group> order, boolean saves) {
    List<Group> all =
        sorted(
            runs.stream()
                .filter(run -> !rules.apply(run).isEmpty())
                .collect(groupingBy(run -> run.fingerprint, LinkedHashMap::new, toList())),
            order);
    if (all.isEmpty()) {
      return "";
    }
    return "\n%s%s\n\n%s"
        .formatted(
            title,
            all.size() > top ? " (the first %s of %s)".formatted(top, all.size()) : "",
            new TextTable<>(all.stream().limit(top).toList())
                .text("Statement", Group::name)
                .number("Runs", group -> String.valueOf(group.runs().size()))
                .number("Saving", group -> saves ? total(group, run -> run.saving) : "")
                .number("Ran for s", group -> total(group, run -> run.seconds))
                .text("Rules", group -> names(group, rules))
                .text("Last query id", group -> group.last().queryId)
                .text("Text", group -> showsText ? group.last().text : ""));
  }

  private String rules() {
    Map<String, List<Run>> byRule = new TreeMap<>();
    for (Run run : runs) {
      for (Set<String> rules : List.of(run.rewrites, run.repairs)) {
        rules.forEach(rule -> byRule.computeIfAbsent(rule, it -> new ArrayList<>()).add(run));
      }
    }
    return byRule.isEmpty()
        ? ""
        : "\nRules\n\n"
            + new TextTable<>(sorted(byRule, MAX_RUNS))
                .text("Rule", Group::name)
                .number("Runs", group -> String.valueOf(group.runs().size()))
                .number("Statements", group -> String.valueOf(distinct(group.runs())));
  }

  private static List<Group> sorted(Map<String, List<Run>> groups, Comparator<Group> order) {
    return groups.entrySet().stream()
        .map(entry -> new Group(entry.getKey(), entry.getValue()))
        .sorted(order)
        .toList();
  }

  private static String total(Group group, ToDoubleFunction<Run> figure) {
    return Figures.format("%.1f", group.total(figure));
  }

  private static String names(Group group, Function<Run, Set<String>> rules) {
    return group.runs().stream()
        .map(rules)
        .flatMap(Collection::stream)
        .distinct()
        .collect(joining(", "));
  }

  private static long distinct(List<Run> runs) {
    return runs.stream().map(run -> run.fingerprint).distinct().count();
  }
}
