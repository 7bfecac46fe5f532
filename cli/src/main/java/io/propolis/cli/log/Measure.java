package io.propolis.cli.log;

import java.util.List;

/**
 * The figures of one run, small enough to keep many. One that the log does not give is NaN.
 *
 * @param time as in {@link Run#time}
 * @param seconds for stock Hive's plan without the time of sampling, which stock Hive does not take
 * @param input the bytes of its tables and partitions
 */
record Measure(
    long time, Plan plan, float seconds, float task, float rows, float shuffled, float input) {
  /** The rules that made the plan, or in shadow mode would have. */
  record Plan(List<String> rewrites, List<String> repairs) {
    boolean isStock() {
      return rewrites.isEmpty() && repairs.isEmpty();
    }
  }
}
