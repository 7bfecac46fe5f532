package io.propolis.rules.repair.function;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;

/**
 * A call whose operands are computed first, into columns of the batch. Hive's expression for the
 * call then reads only columns and constants, and so can an expression of ours beside it.
 */
final class FlatCall {
  /** The call of those columns and constants. */
  final ExprNodeGenericFuncDesc call;

  private final VectorizationContext context;
  private final List<VectorExpression> computed = new ArrayList<>();
  private final Map<String, Integer> names = new HashMap<>();
  private final List<Integer> columns = new ArrayList<>();

  /**
   * Vectorizes the operands.
   *
   * @param firstInColumn whether the first is to be a column even if it is a constant
   */
  FlatCall(VectorizationContext context, ExprNodeGenericFuncDesc nested, boolean firstInColumn)
      throws HiveException {
    this.context = context;
    List<ExprNodeDesc> operands = new ArrayList<>();
    for (ExprNodeDesc operand : nested.getChildren()) {
      boolean stays = isConstant(operand) && !(firstInColumn && operands.isEmpty());
      operands.add(stays ? operand : inColumn(operand));
    }
    call =
        new ExprNodeGenericFuncDesc(
            nested.getTypeInfo(), nested.getGenericUDF(), nested.getFuncText(), operands);
  }

  /** The vectorizer folds the cast of a constant. */
  static boolean isConstant(ExprNodeDesc operand) {
    return operand instanceof ExprNodeConstantDesc
        || (operand instanceof ExprNodeGenericFuncDesc
            && FunctionRegistry.isOpCast(((ExprNodeGenericFuncDesc) operand).getGenericUDF())
            && operand.getChildren().get(0) instanceof ExprNodeConstantDesc);
  }

  private ExprNodeDesc inColumn(ExprNodeDesc operand) throws HiveException {
    if (operand instanceof ExprNodeColumnDesc) {
      columns.add(context.getInputColumnIndex(((ExprNodeColumnDesc) operand).getColumn()));
      return operand;
    }
    VectorExpression value = context.getVectorExpression(operand);
    computed.add(value);
    columns.add(value.getOutputColumnNum());
    String name = "scratch column " + value.getOutputColumnNum();
    names.put(name, value.getOutputColumnNum());
    return new ExprNodeColumnDesc(operand.getTypeInfo(), name, null, false);
  }

  /** Returns where the batch has each operand that is no constant. */
  int[] columns() {
    return columns.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Returns Hive's expression for the call, which does not compute the operands. */
  VectorExpression vectorize(VectorExpressionDescriptor.Mode mode) throws HiveException {
    Map<String, Integer> known = context.getProjectionColumnMap();
    known.putAll(names);
    try {
      return context.getVectorExpression(call, mode);
    } finally {
      known.keySet().removeAll(names.keySet());
    }
  }

  /** Has an expression compute the operands before its own children. */
  VectorExpression withOperands(VectorExpression reader) {
    List<VectorExpression> children = new ArrayList<>(computed);
    if (reader.getChildExpressions() != null) {
      children.addAll(Arrays.asList(reader.getChildExpressions()));
    }
    reader.setChildExpressions(
        children.isEmpty() ? null : children.toArray(new VectorExpression[0]));
    return reader;
  }
}
