package io.propolis.report;

import io.propolis.exec.repair.Corrections;
import io.propolis.exec.shuffle.Spills;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.tez.common.counters.CounterGroup;
import org.apache.tez.common.counters.DAGCounter;
import org.apache.tez.common.counters.TaskCounter;
import org.apache.tez.common.counters.TezCounter;

/** Tez's counters for all the DAGs of a statement, and the size of what it reads. */
final class JobCounts {
  final Map<String, Long> corrections = new TreeMap<>();
  boolean hasJob;
  long taskMillis;
  long rows;
  long shuffledBytes;
  long spills;
  long spilledBytes;

  /**
   * The metastore's {@code totalSize} of the tables and partitions. Unlike the rows read, it does
   * not grow when a plan scans a table twice or loses its dynamic pruning.
   */
  long inputBytes;

  JobCounts() {}

  JobCounts(QueryPlan plan, Configuration conf) {
    hasJob = !Utilities.getMRTasks(plan.getRootTasks()).isEmpty();
    String hive = conf.get("hive.counters.group.name", "HIVE");
    for (TezTask task : Utilities.getTezTasks(plan.getRootTasks())) {
      hasJob = true;
      if (task.getTezCounters() != null) {
        for (CounterGroup group : task.getTezCounters()) {
          group.forEach(counter -> add(group.getName(), counter, hive));
        }
      }
    }
    plan.getInputs().forEach(input -> inputBytes += sizeOf(input));
  }

  private void add(String group, TezCounter counter, String hive) {
    String name = counter.getName();
    long value = counter.getValue();
    if (group.equals(Corrections.GROUP)) {
      corrections.merge(name, value, Long::sum);
    } else if (group.equals(Spills.GROUP)) {
      spills += name.equals(Spills.FILES) ? value : 0;
      spilledBytes += name.equals(Spills.BYTES) ? value : 0;
    } else if (group.equals(hive) && name.startsWith("RECORDS_IN")) {
      rows += value;
    } else if (group.equals(TaskCounter.class.getName()) && name.equals("SHUFFLE_BYTES")) {
      shuffledBytes += value;
    } else if (group.equals(DAGCounter.class.getName()) && name.equals("WALL_CLOCK_MILLIS")) {
      taskMillis += value;
    }
  }

  private static long sizeOf(ReadEntity input) {
    Map<String, String> parameters = null;
    if (input.getPartition() != null) {
      parameters = input.getPartition().getParameters();
    } else if (input.getTable() != null && !input.getTable().isPartitioned()) {
      parameters = input.getTable().getParameters();
    }
    return parameters == null
        ? 0
        : Math.max(0, NumberUtils.toLong(parameters.get(StatsSetupConst.TOTAL_SIZE)));
  }
}
