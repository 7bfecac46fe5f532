package io.propolis.hive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveProject;

/**
 * Gives a lateral view's input the column names that the view remembers. Rules are free to rename
 * columns, but in Hive's AST the view finds them by name.
 */
final class LateralViewNames {
  private LateralViewNames() {}

  static RelNode restore(RelNode rel) {
    if (!(rel instanceof TableFunctionScan
        && ((TableFunctionScan) rel).getCall().isA(SqlKind.LATERAL))) {
      return rel;
    }
    RelNode input = rel.getInput(0);
    List<String> present = input.getRowType().getFieldNames();
    List<String> wanted = rel.getRowType().getFieldNames().subList(0, present.size());
    if (wanted.equals(present)) {
      return rel;
    }
    return rel.copy(rel.getTraitSet(), Collections.singletonList(renamed(input, wanted)));
  }

  static RelNode renamed(RelNode input, List<String> names) {
    RelOptCluster cluster = input.getCluster();
    List<RexNode> columns =
        new ArrayList<>(cluster.getRexBuilder().identityProjects(input.getRowType()));
    RelDataType rowType = RexUtil.createStructType(cluster.getTypeFactory(), columns, names, null);
    return HiveProject.create(cluster, input, columns, rowType, Collections.emptyList());
  }
}
