package io.propolis.cli.bench;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.tez.DagTimes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * What one run used, besides wall time.
 *
 * @param cpuSeconds of the whole JVM, because in local mode Tez keeps no CPU counter
 * @param counters Tez's counters
 * @param dags those that ran in this JVM
 */
record Usage(double cpuSeconds, Map<String, Long> counters, List<DagTimes> dags) {
  /** The CPU time of this JVM so far. */
  static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** Of the session's last statement, which started at the given {@link #cpuTime}. */
  static Usage since(Duration start, EmbeddedSession session, List<DagTimes> dags) {
    return new Usage(cpuTime().minus(start).toMillis() / 1000.0, session.counters(), dags);
  }

  /** Adds up a time over the DAGs, as if each began when the one before had ended. */
  double seconds(ToLongFunction<DagTimes> millis) {
    return dags.stream().mapToLong(millis).sum() / 1000.0;
  }

  /** Adds up the counters whose names match, since some are kept by vertex. */
  long total(String namePattern) {
    return counters.entrySet().stream()
        .filter(counter -> counter.getKey().matches(namePattern))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}
