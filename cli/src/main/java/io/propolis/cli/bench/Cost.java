package io.propolis.cli.bench;

import io.propolis.cli.measure.Figures;
import io.propolis.cli.measure.Timed;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What one contender spent on one workload. The single figures are medians over the runs.
 *
 * @param runs the wall time of each run in seconds, compiling and fetching included
 * @param partitionsRead after static and dynamic pruning; a table without partitions counts as one
 */
record Cost(
    List<Double> runs,
    double cpuSeconds,
    double shuffledBytes,
    double rowsRead,
    double partitionsRead) {

  static Cost of(List<Timed<Usage>> runs) {
    return new Cost(
        runs.stream().map(Timed::seconds).toList(),
        median(runs, Usage::cpuSeconds),
        median(runs, usage -> usage.total("SHUFFLE_BYTES")),
        median(runs, usage -> usage.total("RECORDS_IN_Map_\\d+")),
        median(runs, usage -> usage.total("INPUT_DIRECTORIES_Map_\\d+")));
  }

  double seconds() {
    return Figures.median(runs.stream().mapToDouble(Double::doubleValue));
  }

  private static double median(List<Timed<Usage>> runs, ToDoubleFunction<Usage> figure) {
    return Figures.median(runs.stream().map(Timed::value).mapToDouble(figure));
  }
}
