package io.propolis.cli.bench;

import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.Timed;
import io.propolis.sandbox.tez.DagTimes;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one contender spent on one workload. The single figures are medians over the runs.
 *
 * @param runs the wall time of each run in seconds, compiling and fetching included
 * @param partitionsRead after static and dynamic pruning; a table without partitions counts as one
 * @param chainSeconds the longest chain of slowest tasks; null if no DAG ran in this JVM, and in
 *     files that lack the figure
 * @param workSeconds the sum of all tasks' times; null in the same cases
 */
record Cost(
    List<Double> runs,
    double cpuSeconds,
    double shuffledBytes,
    double rowsRead,
    double partitionsRead,
    @Nullable Double chainSeconds,
    @Nullable Double workSeconds) {

  static Cost of(List<Timed<Usage>> runs) {
    return new Cost(
        runs.stream().map(Timed::seconds).toList(),
        median(runs, Usage::cpuSeconds),
        median(runs, usage -> usage.total("SHUFFLE_BYTES")),
        median(runs, usage -> usage.total("RECORDS_IN_Map_\\d+")),
        median(runs, usage -> usage.total("INPUT_DIRECTORIES_Map_\\d+")),
        ofTasks(runs, DagTimes::chainMillis),
        ofTasks(runs, DagTimes::workMillis));
  }

  double seconds() {
    return Figures.median(runs.stream().mapToDouble(Double::doubleValue));
  }

  double chain() {
    return Objects.requireNonNullElse(chainSeconds, Double.NaN);
  }

  double work() {
    return Objects.requireNonNullElse(workSeconds, Double.NaN);
  }

  private static @Nullable Double ofTasks(
      List<Timed<Usage>> runs, ToLongFunction<DagTimes> millis) {
    if (runs.stream().allMatch(run -> run.value().dags().isEmpty())) {
      return null;
    }
    return median(runs, usage -> usage.seconds(millis));
  }

  private static double median(List<Timed<Usage>> runs, ToDoubleFunction<Usage> figure) {
    return Figures.median(runs.stream().map(Timed::value).mapToDouble(figure));
  }
}
