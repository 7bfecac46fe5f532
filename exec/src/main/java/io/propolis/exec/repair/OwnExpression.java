package io.propolis.exec.repair;

import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A vectorized expression that a repair has built, and that counts under the repair's name. */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
abstract class OwnExpression extends VectorExpression {
  final String repair;

  /** Takes -1 as the output of a filter. */
  OwnExpression(String repair, int[] inputs, int output, TypeInfo type) {
    super(inputs, output);
    this.repair = repair;
    outputTypeInfo = type;
    outputDataTypePhysicalVariation = DataTypePhysicalVariation.NONE;
  }

  /** Hive would rebuild the expression by a constructor that it lacks. */
  @Override
  public final boolean shouldConvertDecimal64ToDecimal() {
    return false;
  }

  @Override
  public final VectorExpressionDescriptor.Descriptor getDescriptor() {
    return new VectorExpressionDescriptor.Builder().build();
  }

  static int rowAt(VectorizedRowBatch batch, int i) {
    return batch.selectedInUse ? batch.selected[i] : i;
  }
}
