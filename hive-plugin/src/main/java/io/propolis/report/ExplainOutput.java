package io.propolis.report;

import io.propolis.api.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.calcite.util.Pair;
import org.json.JSONArray;
import org.json.JSONObject;

/** Adds a statement's reports to the output of EXPLAIN CBO. With nothing to say, adds nothing. */
public final class ExplainOutput {
  private final boolean shadow;
  private final Collection<Firings> firings;
  private final List<String> heldBack;
  private final Optional<String> saving;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<Pair<String, String>, Verdict> declines = new LinkedHashMap<>();
  private final Set<String> workarounds = new LinkedHashSet<>();
  private final Set<String> guards = new LinkedHashSet<>();
  private final Set<String> estimates = new LinkedHashSet<>();
  private final List<Trace.Step> steps = new ArrayList<>();

  /**
   * Collects what there is to say.
   *
   * @param reports those of a statement's plannings: one, and one more for each materialized CTE
   * @param heldBack what is denied to this statement alone
   */
  public ExplainOutput(Collection<Report> reports, List<String> heldBack) {
    this.heldBack = heldBack;
    shadow = reports.stream().anyMatch(report -> report.shadow);
    firings = Report.firingsOf(reports);
    saving =
        Report.savingOf(reports).filter(it -> reports.stream().anyMatch(report -> report.detailed));
    for (Report report : reports) {
      warnings.addAll(report.warnings);
      report.failures.forEach(failure -> warnings.add(failure.describe()));
      notes.addAll(report.notes);
      declines.putAll(report.declines);
      workarounds.addAll(report.workarounds);
      guards.addAll(report.guards);
      report.estimates.forEach((table, what) -> estimates.add(table + ": " + what));
      steps.addAll(report.trace.steps);
    }
  }

  private boolean isEmpty() {
    return firings.isEmpty()
        && heldBack.isEmpty()
        && warnings.isEmpty()
        && notes.isEmpty()
        && declines.isEmpty()
        && workarounds.isEmpty()
        && guards.isEmpty()
        && estimates.isEmpty()
        && steps.isEmpty();
  }

  /** Appends a {@code PROPOLIS:} section to a plan in text. */
  public String appendToText(String plan) {
    if (isEmpty()) {
      return plan;
    }
    StringJoiner text = new StringJoiner("\n", plan + "\n", "\n").add("PROPOLIS:");
    firings.forEach(fired -> text.add("  " + describe(fired)));
    saving.ifPresent(seconds -> text.add("  saves: " + seconds + " s of one core, by estimate"));
    guards.forEach(
        name -> text.add((shadow ? "  would check values: " : "  checks values: ") + name));
    workarounds.forEach(name -> text.add("  worked around: " + name));
    heldBack.forEach(reason -> text.add("  held back: " + reason));
    estimates.forEach(estimate -> text.add("  estimated: " + estimate));
    warnings.forEach(warning -> text.add("  warning: " + warning));
    notes.forEach(note -> text.add("  note: " + note));
    declines.keySet().forEach(it -> text.add("  declined: " + it.left + ": " + it.right));
    if (!steps.isEmpty()) {
      text.add("");
    }
    for (Trace.Step step : steps) {
      text.add("  " + step.title);
      step.diffs.forEach(line -> text.add("    | " + line));
      step.plan.forEach(line -> text.add("    " + line));
    }
    return text.toString();
  }

  private String describe(Firings fired) {
    String done = fired.repair ? "repaired" : "fired";
    String wouldDo = fired.repair ? "would repair" : "would fire";
    return (shadow ? wouldDo : done)
        + ": "
        + fired.rule
        + (fired.ticket.isEmpty() ? "" : " (" + fired.ticket + ")")
        + (fired.count == 1 ? "" : " (" + fired.count + " times)");
  }

  /** Adds the key {@code propolis} beside {@code rels}, leaving Hive's own text as it is. */
  public String appendToJson(String plan) {
    if (isEmpty()) {
      return plan;
    }
    JSONArray rules = new JSONArray();
    for (Firings fired : firings) {
      rules.put(
          new JSONObject()
              .put("rule", fired.rule)
              .put("times", fired.count)
              .put("repair", fired.repair)
              .put("ticket", fired.ticket));
    }
    JSONArray declined = new JSONArray();
    JSONArray details = new JSONArray();
    declines.forEach(
        (it, why) -> {
          declined.put(it.left + ": " + it.right);
          details.put(
              new JSONObject()
                  .put("rule", it.left)
                  .put("reason", it.right)
                  .put("lacks", new JSONObject(why.lacks())));
        });
    JSONArray trace = new JSONArray();
    for (Trace.Step step : steps) {
      trace.put(
          new JSONObject()
              .put("step", step.title)
              .put("firings", new JSONArray(step.diffs))
              .put("plan", new JSONArray(step.plan)));
    }
    JSONObject report =
        new JSONObject()
            .put("shadow", shadow)
            .put("fired", rules)
            .put("warnings", new JSONArray(warnings))
            .put("declined", declined)
            .put("declines", details)
            .put("workarounds", new JSONArray(workarounds))
            .put("estimated", new JSONArray(estimates))
            .put("trace", trace);
    saving.ifPresent(seconds -> report.put("saving", Double.valueOf(seconds)));
    if (!guards.isEmpty()) {
      report.put("checksValues", new JSONArray(guards));
    }
    if (!heldBack.isEmpty()) {
      report.put("heldBack", new JSONArray(heldBack));
    }
    if (!notes.isEmpty()) {
      report.put("notes", new JSONArray(notes));
    }
    return plan.substring(0, plan.lastIndexOf('}')).trim() + ",\n  \"propolis\": " + report + "\n}";
  }
}
