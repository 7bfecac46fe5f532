package io.propolis.rules.workaround.calcite;

import io.propolis.api.Plans;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexTableInputRef;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveCalciteUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.jspecify.annotations.Nullable;

/**
 * Hive's cardinality-preserving join rule drops a table's columns early and joins the table back on
 * its primary key. It confuses two uses of one table, which many passes create, and takes a result
 * that is computed from the key for the key. So it must not see those. It also fails on a join that
 * it cannot price, and the plan then stays as it is.
 */
public final class JoinBack extends Workaround {
  public JoinBack() {
    super(
        Scope.CHANGED_PLANS,
        "Hive's join-back rule confuses two uses of a table",
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveCardinalityPreservingJoinRule", "trim", Trimming.class));
  }

  /** Returns whether Hive's rule is to leave a plan as it is. */
  public static boolean spares(RelNode plan) {
    return isOn(JoinBack.class) && isConfusedBy(plan) && acts(JoinBack.class);
  }

  private static boolean isConfusedBy(RelNode plan) {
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

  static final class Trimming {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(1) RelNode plan) {
      return spares(plan);
    }

    @Advice.OnMethodExit(onThrowable = NullPointerException.class)
    static void exit(
        @Advice.Enter boolean spared,
        @Advice.Argument(1) RelNode plan,
        @Advice.Return(readOnly = false) RelNode result,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (spared || (failure != null && acts(JoinBack.class))) {
        failure = null;
        result = plan;
      }
    }
  }
}
