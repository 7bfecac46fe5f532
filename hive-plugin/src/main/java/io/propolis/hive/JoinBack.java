package io.propolis.hive;

import io.propolis.api.Plans;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexTableInputRef;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveCalciteUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveCardinalityPreservingJoinRule;

/**
 * Hive's cardinality-preserving join rule drops a table's columns early and joins the table back on
 * its primary key. It confuses two uses of one table, which many passes create, and takes a result
 * that is computed from the key for the key. So it must not see those.
 */
final class JoinBack {
  private JoinBack() {}

  static boolean isTheRule(RelOptRule rule) {
    return rule instanceof HiveCardinalityPreservingJoinRule;
  }

  static boolean isConfusedBy(RelNode plan) {
    List<RelNode> nodes = Plans.nodes(plan);
    return readsTableTwice(nodes)
        || (plan.getInputs().size() == 1
            && nodes.stream()
                .anyMatch(rel -> rel instanceof TableScan && !keysOf(rel.getTable()).isEmpty())
            && computesFromKey(plan.getInput(0)));
  }

  private static boolean computesFromKey(RelNode rel) {
    RelMetadataQuery metadata = rel.getCluster().getMetadataQuery();
    return rel.getCluster().getRexBuilder().identityProjects(rel.getRowType()).stream()
        .map(column -> metadata.getExpressionLineage(rel, column))
        .filter(Objects::nonNull)
        .flatMap(Set::stream)
        .filter(origin -> !(origin instanceof RexTableInputRef))
        .flatMap(origin -> HiveCalciteUtil.findRexTableInputRefs(origin).stream())
        .anyMatch(
            column ->
                keysOf(column.getTableRef().getTable()).stream()
                    .anyMatch(key -> key.get(column.getIndex())));
  }

  private static List<ImmutableBitSet> keysOf(RelOptTable table) {
    return table instanceof RelOptHiveTable
        ? ((RelOptHiveTable) table).getNonNullableKeys()
        : Collections.emptyList();
  }

  /** Counts two scans, and also one that is shared. */
  private static boolean readsTableTwice(List<RelNode> nodes) {
    if (nodes.stream().mapToInt(rel -> rel.getInputs().size()).sum() >= nodes.size()) {
      return true;
    }
    Set<List<String>> tables = new HashSet<>();
    return nodes.stream()
        .filter(TableScan.class::isInstance)
        .anyMatch(scan -> !tables.add(scan.getTable().getQualifiedName()));
  }
}
