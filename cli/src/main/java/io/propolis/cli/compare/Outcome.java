package io.propolis.cli.compare;

import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.PlanPair;
import io.propolis.sandbox.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of one statement.
 *
 * @param fingerprint its name in the server's log and control file; empty if it was not planned
 * @param plans null if it was not planned
 * @param declines those of the rules that fired nowhere in the statement
 * @param execution null if it was not timed
 * @param remarks why not, or how, or Hive's error
 */
record Outcome(
    Statement statement,
    String fingerprint,
    @Nullable PlanPair plans,
    List<Decline> declines,
    @Nullable Execution execution,
    boolean failed,
    List<String> remarks) {

  static Outcome of(Statement statement) {
    return new Outcome(statement, "", null, List.of(), null, false, List.of());
  }

  Outcome planned(String name, PlanPair pair, List<Decline> all) {
    List<Decline> idle = all.stream().filter(it -> !pair.rules().contains(it.rule())).toList();
    return new Outcome(statement, name, pair, idle, execution, failed, remarks);
  }

  /** Adds the execution of one more part. */
  Outcome measured(Execution part) {
    Execution total = execution == null ? part : execution.plus(part);
    return new Outcome(statement, fingerprint, plans, declines, total, failed, remarks);
  }

  Outcome noting(String remark) {
    List<String> all = Stream.concat(remarks.stream(), Stream.of(remark)).toList();
    return new Outcome(statement, fingerprint, plans, declines, execution, failed, all);
  }

  Outcome failedWith(RuntimeException e) {
    return new Outcome(
        statement,
        fingerprint,
        plans,
        declines,
        null,
        true,
        List.of(String.valueOf(e.getMessage())));
  }

  /** Two plans also differ where Hive has folded {@code current_timestamp} into them. */
  boolean isChanged() {
    return plans != null
        && plans.differ()
        && !(plans.rules().isEmpty() && plans.on().workedAround().isEmpty());
  }

  boolean isFaulty() {
    return failed || has(Verdict.DIFFERENT);
  }

  boolean has(Verdict verdict) {
    return execution != null && execution.verdict() == verdict;
  }

  /** Those that changed the plan, and the repairs that were seen to correct its values. */
  List<String> rules() {
    List<String> corrected =
        execution != null && has(Verdict.REPAIRED) ? execution.culprits() : List.of();
    return Stream.concat(planRules().stream(), corrected.stream()).distinct().toList();
  }

  private List<String> planRules() {
    return plans == null ? List.of() : plans.rules();
  }

  private List<String> rulesNotIn(List<String> acted) {
    return planRules().stream().filter(rule -> !acted.contains(rule)).toList();
  }

  /** Whether it was timed on a plan that has some of its change. */
  boolean isChangeTimed() {
    return execution != null
        && isChanged()
        && (planRules().isEmpty() || !execution.timing().rules().isEmpty());
  }

  List<String> rewrites() {
    return plans == null ? List.of() : plans.on().fired();
  }

  List<String> repairs() {
    return plans == null ? List.of() : plans.on().repaired();
  }

  /** Those whose effect on the rows is not known. */
  List<String> uncheckedRepairs() {
    return execution == null || has(Verdict.UNSTABLE)
        ? repairs()
        : rulesNotIn(execution.checked()).stream().filter(repairs()::contains).toList();
  }

  List<String> warnings() {
    return plans == null ? List.of() : plans.on().warnings();
  }

  String note() {
    List<String> all = new ArrayList<>(remarks);
    if (execution != null) {
      List<String> untimed = rulesNotIn(execution.timing().rules());
      List<String> unchecked = new ArrayList<>(rulesNotIn(execution.checked()));
      unchecked.removeAll(untimed);
      if (!untimed.isEmpty()) {
        all.add("measured without " + String.join(", ", untimed));
      }
      if (!unchecked.isEmpty()) {
        all.add("rows checked without " + String.join(", ", unchecked));
      }
      all.addAll(execution.notes());
      if (execution.stockRowCount() != execution.rowCount()) {
        all.add("stock Hive's rows: " + execution.stockRowCount());
      }
    }
    if (plans != null) {
      if (plans.off().plan().isBlank()) {
        all.add("Hive plans it without CBO");
      }
      plans.on().heldBack().forEach(what -> all.add("held back: " + what));
    }
    return String.join("; ", all);
  }

  String status() {
    if (failed) {
      return "FAILED";
    }
    if (plans == null) {
      return "skipped";
    }
    return isChanged() ? "changed" : "same plan";
  }

  /** The cost model's seconds of one core, or NaN. */
  double estimatedSaving() {
    return plans == null ? Double.NaN : plans.on().saving();
  }

  String offSeconds() {
    return cell(run -> Figures.seconds(run.offSeconds()));
  }

  String onSeconds() {
    return cell(run -> Figures.seconds(run.onSeconds()));
  }

  String speedUp() {
    return isChanged() && !isChangeTimed() ? "" : cell(run -> Figures.ratio(run.speedUp()));
  }

  String rows() {
    return cell(run -> run.rowCount() + ", " + run.verdict());
  }

  private String cell(Function<Execution, String> text) {
    return execution == null ? "" : text.apply(execution);
  }
}
