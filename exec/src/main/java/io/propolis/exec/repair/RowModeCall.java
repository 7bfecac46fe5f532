package io.propolis.exec.repair;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Computes one call for single rows of a batch, just as an operator in row mode would. */
final class RowModeCall {
  private final int[] columns;
  private final int[] bits;
  private final Object[] values;
  private final VectorExtractRow extraction = new VectorExtractRow();
  private final ExprNodeEvaluator<?> evaluator;
  private final ObjectInspector result;

  /**
   * Prepares a call.
   *
   * @param columns where the batch has each operand that is a column, in their order
   */
  RowModeCall(ExprNodeGenericFuncDesc call, int[] columns, Configuration conf)
      throws HiveException {
    this.columns = columns;
    ExprNodeGenericFuncDesc own = (ExprNodeGenericFuncDesc) call.clone();
    List<String> names = new ArrayList<>();
    List<TypeInfo> types = new ArrayList<>();
    List<ObjectInspector> inspectors = new ArrayList<>();
    for (ExprNodeDesc operand : own.getChildren()) {
      if (operand instanceof ExprNodeColumnDesc) {
        names.add("operand" + names.size());
        ((ExprNodeColumnDesc) operand).setColumn(names.get(names.size() - 1));
        types.add(operand.getTypeInfo());
        inspectors.add(
            TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(operand.getTypeInfo()));
      }
    }
    bits = types.stream().mapToInt(NarrowedValue::bitsOf).toArray();
    values = new Object[columns.length];
    extraction.init(types.toArray(new TypeInfo[0]), columns);
    evaluator = ExprNodeEvaluatorFactory.get(own, conf);
    result =
        evaluator.initialize(
            ObjectInspectorFactory.getStandardStructObjectInspector(names, inspectors));
  }

  /** Returns the result as Hive's writable objects. */
  @Nullable Object compute(VectorizedRowBatch batch, int row) throws HiveException {
    extraction.extractRow(batch, row, values);
    return ObjectInspectorUtils.copyToStandardObject(
        evaluator.evaluate(values), result, ObjectInspectorCopyOption.WRITABLE);
  }

  /** Tells a row in which an INT holds the 64 bits of an overflow, which row mode would cut. */
  boolean hasExcessBits(VectorizedRowBatch batch, int row) {
    for (int i = 0; i < columns.length; i++) {
      ColumnVector operand = batch.cols[columns[i]];
      int position = operand.isRepeating ? 0 : row;
      if (bits[i] > 0 && (operand.noNulls || !operand.isNull[position])) {
        long value = ((LongColumnVector) operand).vector[position];
        if (NarrowedValue.cut(value, bits[i]) != value) {
          return true;
        }
      }
    }
    return false;
  }
}
