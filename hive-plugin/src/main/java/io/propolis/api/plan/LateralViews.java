package io.propolis.api.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Pair;
import org.apache.hadoop.hive.ql.optimizer.calcite.CalciteSemanticException;
import org.apache.hadoop.hive.ql.optimizer.calcite.TraitsUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableFunctionScan;

/** Reads and builds lateral views, which put a table function's columns after those of a row. */
public final class LateralViews {
  private LateralViews() {}

  /** Returns whether an operator is a lateral view, and not a table function in a select list. */
  public static boolean isOne(RelNode rel) {
    return rel instanceof TableFunctionScan
        && ((TableFunctionScan) rel).getCall().isA(SqlKind.LATERAL);
  }

  /** Returns the call of the table function, whether in a lateral view or in a select list. */
  public static RexCall functionOf(TableFunctionScan scan) {
    RexCall call = (RexCall) scan.getCall();
    return isOne(scan) ? (RexCall) call.getOperands().get(0) : call;
  }

  /** Returns the lateral view of a table function on the columns of an input. */
  public static RelNode of(RelNode input, RexNode function) {
    RelOptCluster cluster = input.getCluster();
    List<RexNode> operands = Calls.columnsOf(input);
    operands.add(0, function);
    List<RelDataTypeField> fields = new ArrayList<>(input.getRowType().getFieldList());
    fields.addAll(function.getType().getFieldList());
    RelDataType rowType =
        cluster
            .getTypeFactory()
            .createStructType(
                Pair.right(fields), SqlValidatorUtil.uniquify(Pair.left(fields), false));
    try {
      return HiveTableFunctionScan.create(
          cluster,
          TraitsUtil.getDefaultTraitSet(cluster),
          Collections.singletonList(input),
          cluster.getRexBuilder().makeCall(SqlStdOperatorTable.LATERAL, operands),
          null,
          rowType,
          Collections.emptySet());
    } catch (CalciteSemanticException e) {
      throw new IllegalArgumentException("Hive refuses " + function, e);
    }
  }
}
