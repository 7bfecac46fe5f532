package io.propolis.cli.compare;

import io.propolis.cli.compare.Advice.Topic;
import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.cli.compare.Timing.Loss;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** Turns outcomes into {@link Advice}. */
final class Advisor {
  /** The statements that wait for one thing, and the details of what they lack. */
  private record Wish(List<Outcome> statements, Set<String> rules, Set<String> columns) {
    Wish() {
      this(new ArrayList<>(), new TreeSet<>(), new TreeSet<>());
    }

    void add(Outcome outcome, Decline decline) {
      if (!statements.contains(outcome)) {
        statements.add(outcome);
      }
      rules.add(decline.rule());
    }
  }

  private final List<Advice> advice = new ArrayList<>();
  private final Map<String, Wish> statistics = new LinkedHashMap<>();
  private final Map<String, Wish> keys = new LinkedHashMap<>();
  private final List<Outcome> rewritten = new ArrayList<>();

  private Advisor() {}

  static List<Advice> on(List<Outcome> outcomes) {
    Advisor advisor = new Advisor();
    for (Outcome outcome : outcomes) {
      advisor.judgeRows(outcome);
      advisor.judgeTime(outcome);
      outcome.declines().forEach(decline -> advisor.collect(outcome, decline));
    }
    advisor.conclude();
    return advisor.advice.stream().sorted(Advice.BEST_FIRST).toList();
  }

  private void judgeRows(Outcome outcome) {
    Execution run = outcome.execution();
    String repairs = String.join(", ", outcome.uncheckedRepairs());
    if (run != null && run.verdict() == Verdict.DIFFERENT) {
      String text =
          "The rows differ, and neither a repair nor a tie in row_number explains it. Unless the"
              + " statement leaves its rows open, report it, and add this to the control file.";
      add(Topic.FAULT, text, holdBack(outcome, run.culprits()), outcome, 0);
    } else if (run != null && run.verdict() == Verdict.REPAIRED) {
      String how =
          run.stockRowCount() == run.rowCount()
              ? "as many rows, but other ones"
              : "%s rows where stock Hive gives %s".formatted(run.rowCount(), run.stockRowCount());
      String text = "Wrong on stock Hive today: tell its owner. The repairs alone (%s) give %s.";
      add(Topic.WRONG_ROWS, text.formatted(String.join(", ", run.culprits()), how), "", outcome, 0);
    } else if (!repairs.isEmpty()) {
      String text = "Stock Hive has a known fault here (%s). Its rows were not checked.";
      add(Topic.SUSPECT_ROWS, text.formatted(repairs), "", outcome, 0);
    } else if (outcome.has(Verdict.TIES)) {
      String text =
          "Rows tie in the ORDER BY of a row_number, so each plan may pick others. Add a unique"
              + " column to it, and compare again.";
      add(Topic.OPEN_ROWS, text, "", outcome, 0);
    }
  }

  private void judgeTime(Outcome outcome) {
    Execution run = outcome.execution();
    if (outcome.isFaulty()) {
      return;
    }
    // Other parts of the statement may gain more than one has lost.
    Loss loss = run == null || run.timing().saving() >= 0 ? null : run.timing().loss();
    if (loss != null) {
      addLoss(outcome, loss);
    } else if (!outcome.rewrites().isEmpty() && (run == null || outcome.isChangeTimed())) {
      rewritten.add(outcome);
    }
  }

  private void addLoss(Outcome outcome, Loss loss) {
    String text =
        switch (loss.cause()) {
          case ONE_REWRITE ->
              "Slower with %s, and faster again without it. Add this to the control file.";
          case ALL_REWRITES ->
              "Slower with its rewrites, though no single one is to blame. Add this to the"
                  + " control file.";
          case REPAIR ->
              "Slower because of the repair %s. Leave it on: without it, other data may give"
                  + " wrong rows.";
          case UNKNOWN ->
              "Slower with Propolis, but no faster without any one of its rules. Sampling may"
                  + " take the time.";
        };
    String action =
        switch (loss.cause()) {
          case ONE_REWRITE -> holdBack(outcome, List.of(loss.rule()));
          case ALL_REWRITES -> holdBack(outcome, List.of(Blame.ALL_REWRITES));
          case REPAIR, UNKNOWN -> "";
        };
    add(Topic.MEASURED_LOSS, text.replace("%s", loss.rule()), action, outcome, loss.seconds());
  }

  private void collect(Outcome outcome, Decline decline) {
    String table = decline.lacks().get("table");
    if (table != null) {
      Wish wish = statistics.computeIfAbsent(table, it -> new Wish());
      wish.add(outcome, decline);
      Optional.ofNullable(decline.lacks().get("column")).ifPresent(wish.columns()::add);
    }
    String key = decline.lacks().get("constraint");
    if (key != null) {
      keys.computeIfAbsent(key, it -> new Wish()).add(outcome, decline);
    }
  }

  private void conclude() {
    statistics.forEach(
        (table, wish) ->
            addWish(
                "Gather statistics for %s%s. Waiting for them: %s."
                    .formatted(
                        table,
                        wish.columns().isEmpty()
                            ? ""
                            : " (" + String.join(", ", wish.columns()) + ")",
                        String.join(", ", wish.rules())),
                "ANALYZE TABLE %s COMPUTE STATISTICS FOR COLUMNS;"
                    .formatted(Gathering.quoted(table)),
                wish));
    keys.forEach(
        (key, wish) ->
            addWish(
                ("Declare this key only if it is sure to stay unique: Hive trusts it unchecked, and"
                        + " a false one gives wrong rows. Waiting for it: %s.")
                    .formatted(String.join(", ", wish.rules())),
                key + ";",
                wish));
    boolean measured = rewritten.stream().anyMatch(outcome -> outcome.execution() != null);
    double gain =
        measured
            ? total(rewritten, run -> run.timing().saving())
            : rewritten.stream()
                .mapToDouble(Outcome::estimatedSaving)
                .filter(Double::isFinite)
                .sum();
    if (!rewritten.isEmpty() && (gain > 0 || !measured)) {
      advice.add(
          new Advice(
              measured ? Topic.MEASURED_GAIN : Topic.ESTIMATED_GAIN,
              measured
                  ? "Switch the rewrites on, once the repairs have been on for a while."
                  : "Rewrites would change these. Check them with --execute, then switch them on.",
              "propolis.mode=on",
              rewritten,
              gain));
    }
  }

  /** What a rule would gain is not known until it fires, but is at most the statements' time. */
  private void addWish(String text, String action, Wish wish) {
    double seconds = total(wish.statements(), Execution::onSeconds);
    advice.add(new Advice(Topic.POSSIBLE_GAIN, text, action, wish.statements(), seconds));
  }

  private void add(Topic topic, String text, String action, Outcome outcome, double seconds) {
    advice.add(new Advice(topic, text, action, List.of(outcome), seconds));
  }

  private static double total(List<Outcome> outcomes, ToDoubleFunction<Execution> seconds) {
    return outcomes.stream()
        .map(Outcome::execution)
        .filter(Objects::nonNull)
        .mapToDouble(seconds)
        .sum();
  }

  private static String holdBack(Outcome outcome, List<String> rules) {
    String key = "propolis.statement." + outcome.fingerprint();
    if (rules.contains(Blame.ALL_REWRITES)) {
      return key + ".mode=repairs";
    }
    return rules.isEmpty() ? key + ".mode=off" : key + ".rules.disabled=" + String.join(",", rules);
  }
}
