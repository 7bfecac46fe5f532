package io.propolis.rules.common;

import io.propolis.api.plan.Snapshots;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/** Decides whether one scan can stand in for another. */
public final class Sources {
  private Sources() {}

  /**
   * Returns whether two scans read the same rows under the same authorization. Their digests do not
   * tell: those hold the alias, and the snapshot only while its repair is on.
   */
  public static boolean areSame(RelNode a, RelNode b) {
    return a instanceof HiveTableScan
        && b instanceof HiveTableScan
        && identity((HiveTableScan) a).equals(identity((HiveTableScan) b));
  }

  private static List<Object> identity(HiveTableScan scan) {
    RelOptHiveTable source = (RelOptHiveTable) scan.getTable();
    return Arrays.asList(
        source.getQualifiedName(),
        Snapshots.of(source.getHiveTableMD()),
        source.getPartitionListKey(),
        scan.getTableScanTrait(),
        scan.isInsideView(),
        scan.getRowType());
  }
}
