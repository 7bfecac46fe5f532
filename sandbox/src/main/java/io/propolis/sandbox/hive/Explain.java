package io.propolis.sandbox.hive;

import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The output of EXPLAIN CBO: Hive's plan and, if it had anything to say, the plugin's report. */
public record Explain(String text) {
  private static final String HEADING = "PROPOLIS:";
  private static final String DIFF = "    | ";

  public static Explain of(Rows rows) {
    return new Explain(String.join("\n", rows.lines()));
  }

  /** The text before the report, without trailing blank lines. */
  public String plan() {
    List<String> lines = text.lines().takeWhile(line -> !line.equals(HEADING)).toList();
    return String.join("\n", lines).stripTrailing();
  }

  /** The plan and the report, without the trace that may follow them. */
  public String withoutTrace() {
    return (plan() + "\n" + String.join("\n", report().toList())).stripTrailing();
  }

  /** The names of the rules and the repairs that changed the plan. */
  public List<String> acted() {
    return Stream.concat(fired().stream(), repaired().stream()).toList();
  }

  /** The names of the rules that changed the plan. */
  public List<String> fired() {
    return names("fired");
  }

  /** The names of the repairs that acted. */
  public List<String> repaired() {
    return names("repaired");
  }

  /** The repairs that will check values while it runs, under {@code propolis.explain=rules}. */
  public List<String> checksValues() {
    return names("checks values");
  }

  /** The repairs that acted, and those that may once it runs. Ask under {@code rules}. */
  public List<String> possibleRepairs() {
    return Stream.concat(repaired().stream(), checksValues().stream()).distinct().toList();
  }

  /** Whether a repair may give other rows than stock Hive's. Ask under {@code rules}. */
  public boolean mayBeRepaired() {
    return !possibleRepairs().isEmpty();
  }

  /** The names of the rules and repairs that would act, under {@code propolis.mode=shadow}. */
  public List<String> wouldAct() {
    return Stream.concat(names("would fire").stream(), names("would repair").stream()).toList();
  }

  /** The names of the workarounds that acted, under {@code propolis.explain=rules}. */
  public List<String> workedAround() {
    return names("worked around");
  }

  /** Entries like {@code RuleName: the reason}, under {@code propolis.explain=rules}. */
  public List<String> declined() {
    return entries("declined").toList();
  }

  /** The estimated seconds of one core that the rewrites save, under {@code rules}; else NaN. */
  public double saving() {
    return entries("saves")
        .mapToDouble(entry -> Double.parseDouble(entry.replaceFirst(" .*", "")))
        .findFirst()
        .orElse(Double.NaN);
  }

  /** What is denied to this statement alone, by a setting or after a fallback. */
  public List<String> heldBack() {
    return entries("held back").toList();
  }

  /** Entries like {@code db.table: sampled a, b}. */
  public List<String> estimated() {
    return entries("estimated").toList();
  }

  /** Each firing of a rule in a pass, with its diff, under {@code propolis.explain=rules}. */
  public List<Map.Entry<String, List<String>>> diffs() {
    List<Map.Entry<String, List<String>>> diffs = new ArrayList<>();
    for (String line : trace().filter(it -> it.startsWith(DIFF)).toList()) {
      String rest = line.substring(DIFF.length());
      if (rest.matches("[-+ ] .*")) {
        diffs.get(diffs.size() - 1).getValue().add(rest);
      } else {
        diffs.add(Map.entry(rest.replaceFirst(":$", ""), new ArrayList<>()));
      }
    }
    return diffs;
  }

  /** The last plan with its rows and costs, under {@code propolis.explain=estimates}. */
  public List<String> estimates() {
    return trace().filter(line -> line.startsWith("    ")).map(line -> line.substring(4)).toList();
  }

  public List<String> warnings() {
    return entries("warning").toList();
  }

  private List<String> names(String label) {
    return entries(label).map(entry -> entry.replaceFirst(" \\(.*", "")).distinct().toList();
  }

  private Stream<String> entries(String label) {
    String prefix = "  " + label + ": ";
    return report()
        .filter(line -> line.startsWith(prefix))
        .map(line -> line.substring(prefix.length()));
  }

  private Stream<String> report() {
    return text.lines().dropWhile(line -> !line.equals(HEADING)).takeWhile(line -> !line.isBlank());
  }

  private Stream<String> trace() {
    return text.lines().dropWhile(line -> !line.equals(HEADING)).dropWhile(line -> !line.isBlank());
  }

  @Override
  public String toString() {
    return text;
  }
}
