package io.propolis.exec.shuffle;

import org.apache.hadoop.hive.ql.exec.MapredContext;

/** The Tez counters of what the operators write to local disks for lack of memory. */
public final class Spills {
  public static final String GROUP = "Propolis operators";
  public static final String FILES = "SPILL_FILES";
  public static final String BYTES = "SPILLED_BYTES";

  private Spills() {}

  static void count(String counter, long amount) {
    MapredContext task = MapredContext.get();
    if (task != null && task.getReporter() != null) {
      task.getReporter().incrCounter(GROUP, counter, amount);
    }
  }
}
