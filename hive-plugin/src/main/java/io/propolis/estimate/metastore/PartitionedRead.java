package io.propolis.estimate.metastore;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.PartitionPrune;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.ExprNodeConverter;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** One read of a partitioned table: its scan, and the filter by which Hive will prune it. */
public final class PartitionedRead {
  public final HiveTableScan scan;

  /** The condition directly on the scan, or TRUE. */
  public final RexNode filter;

  private final List<ColumnUses.Value> columns;

  PartitionedRead(HiveTableScan scan, RexNode filter, List<ColumnUses.Value> columns) {
    this.scan = scan;
    this.filter = filter;
    this.columns = columns;
  }

  public static RelOptHiveTable tableOf(HiveTableScan scan) {
    return (RelOptHiveTable) scan.getTable();
  }

  /** Returns the positions of the partition columns. */
  public ImmutableBitSet partitionColumns() {
    return ImmutableBitSet.of(tableOf(scan).getPartColInfoMap().keySet());
  }

  public boolean readsTableOf(HiveTableScan other) {
    return nameOf(scan).equals(nameOf(other));
  }

  private static List<Object> nameOf(HiveTableScan scan) {
    Table table = tableOf(scan).getHiveTableMD();
    return Arrays.asList(
        table.getFullyQualifiedName(), table.getMetaTable(), table.getSnapshotRef());
  }

  /** Returns whether any operator looks at a column, rather than passes it on. */
  public boolean isUsed(int column) {
    return columns.get(column).isUsed();
  }

  /**
   * Returns the filter that the scan will have after Hive's push-down; empty if a condition from
   * elsewhere in the plan may come to restrict a partition column.
   */
  Optional<RexNode> filterAfterPushDown() {
    RexBuilder rexBuilder = scan.getCluster().getRexBuilder();
    List<RexNode> conjuncts = RelOptUtil.conjunctions(filter);
    for (int column : partitionColumns()) {
      ColumnUses.Value value = columns.get(column);
      if (value.isRestrictedElsewhere()) {
        return Optional.empty();
      }
      if (value.isJoinKey() && !RelOptUtil.InputFinder.bits(filter).get(column)) {
        conjuncts.add(
            rexBuilder.makeCall(
                SqlStdOperatorTable.IS_NOT_NULL, rexBuilder.makeInputRef(scan, column)));
      }
    }
    return Optional.of(RexUtil.composeConjunction(rexBuilder, conjuncts));
  }

  /** Returns the part of a condition by which Hive prunes a scan, if there is one. */
  public static Optional<ExprNodeDesc> pruner(HiveTableScan scan, RexNode condition) {
    RelOptHiveTable table = tableOf(scan);
    RexNode onPartitions =
        PartitionPrune.extractPartitionPredicates(scan.getCluster(), table, condition).left;
    if (onPartitions == null || RelOptUtil.InputFinder.bits(onPartitions).isEmpty()) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        onPartitions.accept(
            new ExprNodeConverter(
                table.getName(),
                table.getRowType(),
                scan.getPartOrVirtualCols(),
                table.getTypeFactory())));
  }
}
