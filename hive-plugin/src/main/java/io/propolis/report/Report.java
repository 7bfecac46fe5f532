package io.propolis.report;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.spi.Observer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Pair;
import org.apache.hadoop.hive.ql.session.SessionState;

/** What happened during one planning, or to a statement outside its plannings. */
public final class Report implements Observer {
  /** In seconds. Less would be shown as none, of a rule that may well pay. */
  private static final double MIN_SAVING = 0.01;

  final boolean shadow;
  final boolean detailed;
  final Map<String, Firings> firings = new LinkedHashMap<>();

  /** By rule and reason. */
  final Map<Pair<String, String>, Verdict> declines = new LinkedHashMap<>();

  final Set<String> workarounds = new LinkedHashSet<>();
  final Set<String> guards = new LinkedHashSet<>();
  final Map<String, String> estimates = new TreeMap<>();
  final Set<String> warnings = new LinkedHashSet<>();
  final Set<String> notes = new LinkedHashSet<>();
  final List<Failure> failures = new ArrayList<>();
  final Map<String, Long> nanos = new HashMap<>();

  /** The estimated seconds of one core that each rule saves; in shadow mode and at full detail. */
  final Map<String, Double> savings = new LinkedHashMap<>();

  final Trace trace;

  private final Map<String, Double> pendingSavings = new LinkedHashMap<>();
  private final List<RelOptRule> pending = new ArrayList<>();

  /** Takes whether plans are traced, and whether each firing and each refusal is too. */
  public Report(boolean shadow, boolean traced, boolean detailed) {
    this.shadow = shadow;
    this.detailed = detailed;
    this.trace = new Trace(traced, detailed);
  }

  @Override
  public void started(RelNode plan) {
    trace.step("first plan", plan);
  }

  @Override
  public void phaseFinished(Phase phase, RelNode plan) {
    if (!phase.isPropolis()) {
      trace.step("phase " + phase, plan);
    }
  }

  /** Planning is over. Hive may have made last changes outside any phase. */
  public void finished(RelNode plan) {
    trace.step("last plan", plan);
  }

  /** Shows the estimates of the last plan. */
  public void showEstimates(RelNode plan, Statistics statistics) {
    trace.steps.add(
        new Trace.Step("estimates:", new ArrayList<>(), EstimatedPlan.linesOf(plan, statistics)));
  }

  /** This is the second try of a statement whose rewritten plan failed. */
  public void rejected(Failure rejection) {
    failures.add(rejection);
  }

  @Override
  public void passStarted(Pass pass) {
    pending.clear();
    pendingSavings.clear();
    SessionState.getPerfLogger().perfLogBegin(Report.class.getName(), timerOf(pass));
  }

  @Override
  public void tried(String rule, long elapsed) {
    nanos.merge(rule, elapsed, Long::sum);
  }

  @Override
  public void ruleFired(RelOptRule rule, RelNode before, RelNode after) {
    pending.add(rule);
    trace.firing(rule.toString(), before, after);
  }

  @Override
  public boolean wantsSavings() {
    return shadow || detailed;
  }

  @Override
  public void ruleSaves(String rule, double seconds) {
    pendingSavings.merge(rule, seconds, Double::sum);
  }

  @Override
  public void declined(String rule, Verdict why) {
    if (detailed) {
      declines.put(Pair.of(rule, why.reason()), why);
    }
  }

  @Override
  public void passFinished(Pass pass, RelNode plan) {
    List<Firings> fired = new ArrayList<>();
    pending.forEach(rule -> fired.add(Firings.once(rule.toString(), rule)));
    trace.pass(titleOf(pass), plan, shadow);
    // Only now can a third party's code no longer throw, and have the pass dropped.
    fired.forEach(this::count);
    pendingSavings.forEach((rule, seconds) -> savings.merge(rule, seconds, Double::sum));
    endPass(pass);
  }

  @Override
  public void passDropped(Pass pass, Optional<RelOptRule> culprit, Throwable cause) {
    endPass(pass);
    List<String> rules =
        culprit
            .map(rule -> Collections.singletonList(rule.toString()))
            .orElse(Collections.emptyList());
    failures.add(
        new Failure(
            rules,
            "pass " + pass.name() + " was dropped" + culprit.map(rule -> " at " + rule).orElse(""),
            cause));
    trace.dropped(titleOf(pass));
  }

  @Override
  public void acted(String name, Object rule) {
    count(Firings.once(name, rule));
  }

  @Override
  public void failed(String name, String consequence, Throwable cause) {
    String line = name + " failed, so " + consequence;
    if (failures.stream().noneMatch(known -> known.consequence.equals(line))) {
      failures.add(new Failure(Collections.singletonList(name), line, cause));
    }
  }

  /** Notes what has been learnt from a table's files so far, or why nothing was. */
  public void estimated(String table, String what) {
    estimates.put(oneLine(table), oneLine(what));
  }

  /** Adds a note to EXPLAIN about a limit that is not an error. */
  public void note(String text) {
    notes.add(text);
  }

  @Override
  public void guarded(String name) {
    if (detailed) {
      guards.add(name);
    }
  }

  @Override
  public void workedAround(String name) {
    if (detailed) {
      workarounds.add(name);
    }
  }

  @Override
  public void warning(String text) {
    warnings.add(oneLine(text));
  }

  /** Adds up the firings of several plannings, in the order in which rules first fired. */
  static Collection<Firings> firingsOf(Collection<Report> reports) {
    Map<String, Firings> total = new LinkedHashMap<>();
    for (Report report : reports) {
      report.firings.forEach((rule, some) -> total.merge(rule, some, Firings::plus));
    }
    return total.values();
  }

  /** Adds up the estimated savings, as seconds of one core; nothing if no firing has one. */
  static Optional<String> savingOf(Collection<Report> reports) {
    return reports.stream()
        .flatMap(report -> report.savings.values().stream())
        .filter(Double::isFinite)
        // Some rules fire on grounds that the model cannot price, and it then sees only their cost.
        .filter(seconds -> seconds >= MIN_SAVING)
        .reduce(Double::sum)
        .map(seconds -> String.format(Locale.ROOT, "%.2f", seconds));
  }

  /** Names the rewrites, without the repairs, that changed the plans of a statement. */
  public static List<String> rewritesOf(Collection<Report> reports) {
    return firingsOf(reports).stream()
        .filter(fired -> !fired.repair)
        .map(fired -> fired.rule)
        .collect(Collectors.toList());
  }

  /** Keeps text that a user or an exception supplied from forging further lines. */
  static String oneLine(String text) {
    return text.replaceAll("[\\p{Cntrl}\\u0085\\u2028\\u2029]+", " ");
  }

  private void count(Firings fired) {
    firings.merge(fired.rule, fired, Firings::plus);
  }

  private static void endPass(Pass pass) {
    SessionState.getPerfLogger().perfLogEnd(Report.class.getName(), timerOf(pass));
  }

  private static String timerOf(Pass pass) {
    return "propolis_pass_" + pass.name();
  }

  private static String titleOf(Pass pass) {
    return "pass " + pass.name() + " (" + pass.place() + ")";
  }
}
