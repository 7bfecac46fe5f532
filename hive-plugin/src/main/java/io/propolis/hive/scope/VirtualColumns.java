package io.propolis.hive.scope;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Finds the scans of which a query reads columns such as {@code ROW__ID}. Until column pruning
 * every scan offers them and many projections pass them on, so the question is whether anything
 * needs them.
 */
final class VirtualColumns {
  private final IdentityHashMap<RelNode, ImmutableBitSet> visited = new IdentityHashMap<>();

  private final List<HiveTableScan> found = new ArrayList<>();

  private VirtualColumns() {}

  static List<HiveTableScan> scansReadBy(RelNode plan) {
    VirtualColumns search = new VirtualColumns();
    search.visit(Plans.unwrap(plan), all(plan));
    return search.found;
  }

  private void visit(RelNode rel, ImmutableBitSet wanted) {
    ImmutableBitSet earlier = visited.get(rel);
    if (earlier != null && earlier.contains(wanted)) {
      return;
    }
    visited.put(rel, earlier == null ? wanted : earlier.union(wanted));
    if (rel instanceof HiveTableScan) {
      RelOptHiveTable table = (RelOptHiveTable) rel.getTable();
      if (wanted.length() > table.getNonPartColumns().size() + table.getPartColumns().size()) {
        found.add((HiveTableScan) rel);
      }
    }
    ImmutableBitSet needed = needs(rel, wanted);
    int offset = 0;
    for (RelNode input : Plans.inputs(rel)) {
      int width = input.getRowType().getFieldCount();
      visit(input, needed.intersect(ImmutableBitSet.range(offset, offset + width)).shift(-offset));
      offset += rel instanceof SetOp ? 0 : width;
    }
  }

  /**
   * Returns what an operator reads of its inputs, laid side by side, to give the wanted columns.
   */
  private static ImmutableBitSet needs(RelNode rel, ImmutableBitSet wanted) {
    if (rel instanceof Project) {
      List<RexNode> expressions = ((Project) rel).getProjects();
      return RelOptUtil.InputFinder.bits(
          wanted.asList().stream().map(expressions::get).collect(Collectors.toList()), null);
    }
    if (rel instanceof Filter) {
      return wanted.union(RelOptUtil.InputFinder.bits(((Filter) rel).getCondition()));
    }
    if (rel instanceof Join) {
      return wanted.union(RelOptUtil.InputFinder.bits(((Join) rel).getCondition()));
    }
    if (rel instanceof Aggregate) {
      return ImmutableBitSet.of(RelOptUtil.getAllFields((Aggregate) rel));
    }
    if (rel instanceof Sort) {
      return wanted.union(ImmutableBitSet.of(RelCollations.ordinals(((Sort) rel).getCollation())));
    }
    if (rel instanceof TableFunctionScan) {
      RexCall call = (RexCall) ((TableFunctionScan) rel).getCall();
      // A lateral view lists its function, then every column that it passes on.
      return call.isA(SqlKind.LATERAL)
          ? wanted.union(RelOptUtil.InputFinder.bits(call.getOperands().get(0)))
          : RelOptUtil.InputFinder.bits(call);
    }
    return rel instanceof SetOp ? all(rel) : wanted;
  }

  private static ImmutableBitSet all(RelNode rel) {
    return ImmutableBitSet.range(rel.getRowType().getFieldCount());
  }
}
