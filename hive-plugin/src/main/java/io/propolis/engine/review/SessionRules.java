package io.propolis.engine.review;

import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Joins;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexOver;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Holds rewrites to Hive's own settings. A strict check refuses just what it refuses on stock Hive,
 * so that no statement comes to depend on a rewrite.
 */
final class SessionRules {
  private final HiveConf conf;

  SessionRules(HiveConf conf) {
    this.conf = conf;
  }

  Verdict admit(RelNode plan) {
    return Verdict.require(
        HiveConf.StrictChecks.checkNoPartitionFilter(conf) == null
            || Plans.nodes(plan).stream().noneMatch(SessionRules::readsAllPartitions),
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

  Verdict review(ReadCounts before, ReadCounts after) {
    return Verdict.require(
            HiveConf.StrictChecks.checkCartesian(conf) == null
                || after.count(Joins::isCrossProduct) == before.count(Joins::isCrossProduct),
            "a strict check forbids cross products")
        .and(
            () ->
                !conf.getVar(ConfVars.HIVE_EXECUTION_ENGINE).equalsIgnoreCase("mr")
                    || after.count(SessionRules::isStage) <= before.count(SessionRules::isStage),
            "it adds a stage, which is a job of its own under MapReduce");
  }

  private static boolean isStage(RelNode rel) {
    return rel instanceof Project
        ? RexOver.containsOver(((Project) rel).getProjects(), null)
        : rel instanceof Join
            || rel instanceof Aggregate
            || rel instanceof SetOp
            || rel instanceof Sort;
  }
}
