package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.form.Form;
import io.propolis.cli.fuzz.judge.Verdict.Blame;
import io.propolis.cli.fuzz.judge.Verdict.Kind;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The figures of a run. */
final class Tally {
  private final Map<Kind, Integer> verdicts = new EnumMap<>(Kind.class);
  private final Map<String, Integer> forms = new TreeMap<>();
  private final Map<String, Integer> incidental = new TreeMap<>();
  private int planned;
  private int writes;
  private int executed;
  private int arbitrated;
  private int subsets;

  void countPlan() {
    planned++;
  }

  /**
   * Counts a statement's final verdict. One that stock Hive cannot run does not count as executed.
   */
  void countStatement(Form form, Kind verdict, boolean withArbiter) {
    verdicts.merge(verdict, 1, Integer::sum);
    if (verdict != Kind.STOCK_FAILS) {
      executed++;
      writes += form.isWrite() ? 1 : 0;
      forms.merge(form.label(), 1, Integer::sum);
      arbitrated += withArbiter ? 1 : 0;
    }
  }

  /** Counts what acted on an executed statement without being under test. */
  void countIncidental(List<String> rules) {
    rules.forEach(rule -> incidental.merge(rule, 1, Integer::sum));
  }

  void countSubset() {
    subsets++;
  }

  int planned() {
    return planned;
  }

  int writes() {
    return writes;
  }

  int executed() {
    return executed;
  }

  int faults(Blame blame) {
    return verdicts.entrySet().stream()
        .filter(verdict -> verdict.getKey().blame() == blame)
        .mapToInt(Map.Entry::getValue)
        .sum();
  }

  String progress() {
    return "%d planned, %d executed; faults: %d of the plugin, %d of Hive, %d undecided"
        .formatted(
            planned, executed, faults(Blame.PLUGIN), faults(Blame.HIVE), faults(Blame.UNKNOWN));
  }

  void print(PrintWriter out, Map<String, Integer> executionsByRule) {
    if (!executionsByRule.isEmpty()) {
      out.printf("%nExecuted statements, by rule that fired%n");
      executionsByRule.forEach((rule, count) -> printCount(out, count, rule));
    }
    if (!incidental.isEmpty()) {
      out.printf("%nExecuted statements, by what else acted%n");
      incidental.forEach((rule, count) -> printCount(out, count, rule));
    }
    out.printf("%nExecuted statements, by kind%n");
    forms.forEach((form, count) -> printCount(out, count, form));
    out.printf("%nStatements, by verdict%n");
    verdicts.forEach((verdict, count) -> printCount(out, count, verdict.description()));
    out.printf("%nOf those executed%n");
    printCount(out, writes, "were writes");
    printCount(out, arbitrated, "also ran on DuckDB");
    printCount(out, subsets, "also ran with a random subset of the rules");
    out.printf("%n%s%n", progress());
  }

  private static void printCount(PrintWriter out, int count, String label) {
    out.printf(Locale.ROOT, "%7d  %s%n", count, label);
  }
}
