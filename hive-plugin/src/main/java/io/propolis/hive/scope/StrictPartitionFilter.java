package io.propolis.hive.scope;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Hive's strict check for a partition filter must refuse what it refuses on stock Hive. A derived
 * filter would let the statement pass, and it would then depend on a rewrite.
 */
final class StrictPartitionFilter {
  private StrictPartitionFilter() {}

  static Verdict admit(HiveConf conf, RelNode plan) {
    return Verdict.require(
        HiveConf.StrictChecks.checkNoPartitionFilter(conf) == null
            || Plans.nodes(plan).stream().noneMatch(StrictPartitionFilter::readsAllPartitions),
        "rewrites keep out: a strict check wants a filter on every partitioned table");
  }

  private static boolean readsAllPartitions(RelNode reader) {
    for (RelNode input : Plans.inputs(reader)) {
      if (input instanceof HiveTableScan) {
        RelOptHiveTable table = (RelOptHiveTable) input.getTable();
        if (!table.getPartColumns().isEmpty() && !filtersPartitions(reader, table)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean filtersPartitions(RelNode reader, RelOptHiveTable table) {
    return reader instanceof Filter
        && RelOptUtil.conjunctions(((Filter) reader).getCondition()).stream()
            .map(RelOptUtil.InputFinder::bits)
            .anyMatch(read -> !read.isEmpty() && table.containsPartitionColumnsOnly(read));
  }
}
