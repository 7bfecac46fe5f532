package io.propolis.cli.log;

import io.propolis.cli.log.Measure.Plan;
import io.propolis.cli.log.Run.Mode;
import io.propolis.cli.measure.Figures;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * A statement on one changed plan, against its runs before.
 *
 * @param runs those on this plan; estimated if the statement has more than are kept
 * @param seconds what they have saved, or below 0 lost; 0 within the noise
 * @param taskSeconds the same for the time of their tasks
 * @param isRepairsAlone whether a loss is down to the repairs, so that holding back rewrites does
 *     not help
 */
record Change(
    History statement,
    Mode mode,
    List<Measure> before,
    List<Measure> after,
    long runs,
    double seconds,
    double taskSeconds,
    boolean isRepairsAlone) {
  /** A plan may come and go with the data, so one counts as in use for a few runs more. */
  private static final int RECENT_RUNS = 3;

  Plan plan() {
    return after.get(0).plan();
  }

  boolean isFaster() {
    return seconds > 0;
  }

  /** It takes longer, or keeps the cluster busier and ends no sooner. */
  boolean isSlower() {
    return seconds < 0 || (seconds == 0 && taskSeconds < 0);
  }

  /** False once the statement has been held back, or has moved on to another plan. */
  boolean isInUse() {
    long last = after.get(after.size() - 1).time();
    return statement.periods.keySet().stream()
        .allMatch(
            other ->
                statement.kept(other).stream().filter(run -> run.time() > last).count()
                    < (other == mode ? RECENT_RUNS : 1));
  }

  /** The log has no run without one rule alone, so the line holds back all the rewrites. */
  String controlLine() {
    String key = "propolis.statement." + statement.fingerprint;
    return isRepairsAlone
        ? "# Only if stock Hive's rows will do: %s.rules.disabled=%s"
            .formatted(key, String.join(",", plan().repairs()))
        : key + ".mode=repairs";
  }

  double usedTo(ToDoubleFunction<Measure> figure) {
    return median(before, figure);
  }

  double now(ToDoubleFunction<Measure> figure) {
    return median(after, figure);
  }

  private static double median(List<Measure> runs, ToDoubleFunction<Measure> figure) {
    return Figures.median(runs.stream().mapToDouble(figure).filter(Double::isFinite));
  }
}
