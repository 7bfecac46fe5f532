package io.propolis.sandbox.bench;

import io.propolis.sandbox.measure.Figures;
import io.propolis.sandbox.measure.Timed;
import java.util.List;
import java.util.Map;

/**
 * What one contender spent on one workload. All but the wall times come from Tez's counters, and
 * are medians over the runs.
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

  static Cost of(List<Timed<Map<String, Long>>> counters) {
    return new Cost(
        counters.stream().map(Timed::seconds).toList(),
        median(counters, "CPU_MILLISECONDS") / 1000,
        median(counters, "SHUFFLE_BYTES"),
        median(counters, "RECORDS_IN_Map_\\d+"),
        median(counters, "INPUT_DIRECTORIES_Map_\\d+"));
  }

  double seconds() {
    return Figures.median(runs.stream().mapToDouble(Double::doubleValue));
  }

  private static double median(List<Timed<Map<String, Long>>> runs, String namePattern) {
    return Figures.median(runs.stream().mapToDouble(run -> sum(run.value(), namePattern)));
  }

  private static long sum(Map<String, Long> counters, String namePattern) {
    return counters.entrySet().stream()
        .filter(counter -> counter.getKey().matches(namePattern))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}
