package io.propolis.hive;

import io.propolis.api.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveCardinalityPreservingJoinRule;

/**
 * Hive's cardinality-preserving join rule drops a table's columns early and joins the table back on
 * its primary key. It confuses two uses of one table, which many passes create, so it must not see
 * those.
 */
final class JoinBack {
  private JoinBack() {}

  static boolean isTheRule(RelOptRule rule) {
    return rule instanceof HiveCardinalityPreservingJoinRule;
  }

  /** Returns whether the plan reads some table twice, by two scans or by one that is shared. */
  static boolean isConfusedBy(RelNode plan) {
    List<RelNode> nodes = Plans.nodes(plan);
    if (nodes.stream().mapToInt(rel -> rel.getInputs().size()).sum() >= nodes.size()) {
      return true;
    }
    Set<List<String>> tables = new HashSet<>();
    return nodes.stream()
        .filter(TableScan.class::isInstance)
        .anyMatch(scan -> !tables.add(scan.getTable().getQualifiedName()));
  }
}
