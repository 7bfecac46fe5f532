package io.propolis.sandbox.compare;

import io.propolis.sandbox.measure.Figures;
import io.propolis.sandbox.measure.PlanPair;
import io.propolis.sandbox.script.Statement;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What became of one statement.
 *
 * @param plans null if it was not planned
 * @param execution null if it was not timed
 * @param note why not, or Hive's error
 */
record Outcome(
    Statement statement,
    @Nullable PlanPair plans,
    @Nullable Execution execution,
    boolean failed,
    String note) {

  boolean isChanged() {
    return plans != null && plans.differ();
  }

  boolean isFaulty() {
    return failed || (execution != null && execution.verdict() == Execution.Verdict.DIFFERENT);
  }

  List<String> rules() {
    return plans == null ? List.of() : plans.rules();
  }

  List<String> warnings() {
    return plans == null ? List.of() : plans.on().warnings();
  }

  String status() {
    if (failed) {
      return "FAILED";
    }
    if (plans == null) {
      return "skipped";
    }
    return plans.differ() ? "changed" : "same plan";
  }

  String offSeconds() {
    return measured(run -> Figures.seconds(run.offSeconds()));
  }

  String onSeconds() {
    return measured(run -> Figures.seconds(run.onSeconds()));
  }

  String speedUp() {
    return measured(run -> Figures.ratio(run.speedUp()));
  }

  String rows() {
    return measured(run -> run.rowCount() + ", " + run.verdict());
  }

  private String measured(Function<Execution, String> text) {
    return execution == null ? "" : text.apply(execution);
  }
}
