package io.propolis.cli.compare;

import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.PlanPair;
import io.propolis.sandbox.hive.StatementException;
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
 * @param unmeasured the rules that act on the statement, but on none of the parts that were run
 * @param remarks why not, or how, or Hive's error
 */
record Outcome(
    Statement statement,
    String fingerprint,
    @Nullable PlanPair plans,
    List<Decline> declines,
    @Nullable Execution execution,
    List<String> unmeasured,
    boolean failed,
    List<String> remarks) {

  static Outcome of(Statement statement) {
    return new Outcome(statement, "", null, List.of(), null, List.of(), false, List.of());
  }

  Outcome planned(String name, PlanPair pair, List<Decline> all) {
    List<Decline> idle = all.stream().filter(it -> !pair.rules().contains(it.rule())).toList();
    return new Outcome(statement, name, pair, idle, execution, unmeasured, failed, remarks);
  }

  /** Adds the execution of one more part. */
  Outcome measured(Execution part) {
    Execution total = execution == null ? part : execution.plus(part);
    return new Outcome(statement, fingerprint, plans, declines, total, unmeasured, failed, remarks);
  }

  Outcome measuredWithout(List<String> rules) {
    return new Outcome(statement, fingerprint, plans, declines, execution, rules, failed, remarks);
  }

  Outcome noting(String remark) {
    List<String> all = Stream.concat(remarks.stream(), Stream.of(remark)).toList();
    return new Outcome(statement, fingerprint, plans, declines, execution, unmeasured, failed, all);
  }

  Outcome failedWith(StatementException e) {
    return new Outcome(
        statement,
        fingerprint,
        plans,
        declines,
        null,
        List.of(),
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

  List<String> rules() {
    return plans == null ? List.of() : plans.rules();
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
        : repairs().stream().filter(unmeasured::contains).toList();
  }

  List<String> warnings() {
    return plans == null ? List.of() : plans.on().warnings();
  }

  String note() {
    List<String> all = new ArrayList<>(remarks);
    if (!unmeasured.isEmpty()) {
      all.add("measured without " + String.join(", ", unmeasured));
    }
    if (execution != null) {
      all.addAll(execution.notes());
      if (execution.stockRowCount() != execution.rowCount()) {
        all.add("stock Hive's rows: " + execution.stockRowCount());
      }
    }
    if (plans != null) {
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
    return cell(run -> Figures.ratio(run.speedUp()));
  }

  String rows() {
    return cell(run -> run.rowCount() + ", " + run.verdict());
  }

  private String cell(Function<Execution, String> text) {
    return execution == null ? "" : text.apply(execution);
  }
}
