package io.propolis.exec.repair;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.mapred.Reporter;

/**
 * Counts the values for which a repair gave another result than Hive would have. In a task they go
 * to a Tez counter, and where the server fetches the rows by itself, to its thread.
 */
public final class Corrections {
  /** The group of counters, in which each has the name of its repair. */
  public static final String GROUP = "Propolis repairs";

  private static final ThreadLocal<Map<String, Long>> FETCHED =
      ThreadLocal.withInitial(TreeMap::new);

  private Corrections() {}

  public static void count(String repair, long values) {
    if (values == 0) {
      return;
    }
    MapredContext task = MapredContext.get();
    Reporter reporter = task == null ? null : task.getReporter();
    if (reporter == null) {
      FETCHED.get().merge(repair, values, Long::sum);
    } else {
      reporter.incrCounter(GROUP, repair, values);
    }
  }

  /** Returns what this thread has counted outside any task, and starts again. */
  public static Map<String, Long> takeFetched() {
    Map<String, Long> counts = FETCHED.get();
    FETCHED.remove();
    return counts;
  }
}
