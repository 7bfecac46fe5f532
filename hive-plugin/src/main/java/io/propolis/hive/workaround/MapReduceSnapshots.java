package io.propolis.hive.workaround;

import io.propolis.hive.statement.Statement;
import java.util.List;
import java.util.Objects;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.mr.MapRedTask;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/**
 * Fails a MapReduce job that would read the current rows in place of a snapshot. A job reads each
 * folder once, and passes on a scan's snapshot only if no other scan shares the folder. It is
 * checked as it starts, because Hive may choose a map join instead, whose small side is read apart.
 */
public final class MapReduceSnapshots {
  private MapReduceSnapshots() {}

  public static void check(MapWork work, HiveConf conf) {
    if (work.getPathToAliases().values().stream().anyMatch(aliases -> losesSnapshot(work, aliases))
        && Workaround.isInForce(RepairMixedSnapshots.class, new Statement(conf))) {
      throw new UnsupportedOperationException(
          "Propolis repair RepairMixedSnapshots: a MapReduce job that scans a table twice ignores"
              + " its snapshots, and would return wrong rows. Set hive.execution.engine=tez");
    }
  }

  private static boolean losesSnapshot(MapWork work, List<String> aliases) {
    return aliases.size() > 1
        && aliases.stream()
            .map(work.getAliasToWork()::get)
            .filter(TableScanOperator.class::isInstance)
            .map(scan -> ((TableScanOperator) scan).getConf())
            .filter(Objects::nonNull)
            .anyMatch(MapReduceSnapshots::namesSnapshot);
  }

  /** Hive's copies of a job keep the scans' descriptions, but not their tables. */
  private static boolean namesSnapshot(TableScanDesc scan) {
    return scan.getAsOfVersion() != null
        || scan.getAsOfTimestamp() != null
        || scan.getVersionIntervalFrom() != null
        || scan.getSnapshotRef() != null;
  }

  @SuppressWarnings("UnusedMethod")
  static final class Execute {
    @Advice.OnMethodEnter
    static void enter(@Advice.This MapRedTask task, @Advice.FieldValue("conf") HiveConf conf) {
      check(task.getWork().getMapWork(), conf);
    }
  }
}
