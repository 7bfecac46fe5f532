package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Gives a value no more bits or digits than its type has. Vectorized code holds an INT in 64 bits
 * and a FLOAT as a DOUBLE, and some of its casts only pass the value on.
 */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
public final class NarrowedValue extends OwnExpression {
  private final boolean countsRounding;

  /**
   * Narrows an integer, a floating-point number or a full decimal into a column of its own.
   *
   * @param countsRounding false if the next operator would have rounded a decimal anyway
   */
  public NarrowedValue(
      String repair, VectorExpression wide, TypeInfo type, int output, boolean countsRounding) {
    super(repair, new int[] {wide.getOutputColumnNum()}, output, type);
    this.countsRounding = countsRounding;
    childExpressions = new VectorExpression[] {wide};
  }

  /** Returns the width of a TINYINT, SMALLINT or INT, and 0 for other types. */
  public static int bitsOf(TypeInfo type) {
    switch (type.getTypeName()) {
      case "tinyint":
        return Byte.SIZE;
      case "smallint":
        return Short.SIZE;
      case "int":
        return Integer.SIZE;
      default:
        return 0;
    }
  }

  static long cut(long value, int bits) {
    return (value << -bits) >> -bits;
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) throws HiveException {
    evaluateChildren(batch);
    if (batch.size == 0) {
      return;
    }
    ColumnVector input = batch.cols[inputColumnNum[0]];
    ColumnVector output = batch.cols[outputColumnNum];
    int bits = bitsOf(outputTypeInfo);
    output.isRepeating = input.isRepeating;
    output.noNulls &= input.noNulls;
    int corrected = 0;
    for (int i = 0; i < (input.isRepeating ? 1 : batch.size); i++) {
      int row = input.isRepeating ? 0 : rowAt(batch, i);
      output.isNull[row] = !input.noNulls && input.isNull[row];
      if (!output.isNull[row] && narrow(input, output, row, bits)) {
        corrected++;
      }
    }
    Corrections.count(repair, corrected);
  }

  /** Returns whether that has changed the value. */
  private boolean narrow(ColumnVector input, ColumnVector output, int row, int bits) {
    if (bits > 0) {
      long value = ((LongColumnVector) input).vector[row];
      ((LongColumnVector) output).vector[row] = cut(value, bits);
      return cut(value, bits) != value;
    }
    if (input instanceof DoubleColumnVector) {
      double value = ((DoubleColumnVector) input).vector[row];
      ((DoubleColumnVector) output).vector[row] = (float) value;
      return (float) value != value && !Double.isNaN(value);
    }
    HiveDecimalWritable value = ((DecimalColumnVector) input).vector[row];
    DecimalColumnVector decimals = (DecimalColumnVector) output;
    decimals.set(row, value);
    return decimals.isNull[row] || (countsRounding && !decimals.vector[row].equals(value));
  }

  @Override
  public String vectorExpressionParameters() {
    return "col " + inputColumnNum[0];
  }
}
