package io.propolis.exec.accumulate;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Computes in one loop what one of Hive's aggregates of column statistics takes of each row. */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
public final class StatisticInput extends VectorExpression {
  /** What is computed. All but {@link #ZERO_FOR_NULL} give NULL for NULL. */
  public enum Kind {
    /** The characters of a string. */
    LENGTH,
    /** An integer itself. */
    ZERO_FOR_NULL,
    /** Of a boolean, 1 or else NULL. */
    IF_TRUE,
    IF_FALSE,
    /** The bits of a decimal's nearest double, which are what Hive's sketch hashes. */
    DOUBLE_BITS
  }

  private static final long HIGH_BITS = 0x8080808080808080L;

  /** A double holds so many digits exactly, so that one division then rounds as Hive does. */
  private static final int EXACT_DIGITS = 15;

  private static final double[] POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18
  };

  private final Kind kind;

  /** Reads one column of the batch, and writes another that holds integers of a type. */
  public StatisticInput(Kind kind, int input, int output, TypeInfo outputType) {
    super(input, output);
    this.kind = kind;
    outputTypeInfo = outputType;
    outputDataTypePhysicalVariation = DataTypePhysicalVariation.NONE;
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) {
    ColumnVector input = batch.cols[inputColumnNum[0]];
    LongColumnVector output = (LongColumnVector) batch.cols[outputColumnNum];
    if (!output.noNulls) {
      Arrays.fill(output.isNull, false);
      output.noNulls = true;
    }
    output.isRepeating = input.isRepeating;
    int count = input.isRepeating ? Math.min(1, batch.size) : batch.size;
    boolean selects = batch.selectedInUse && !input.isRepeating;
    boolean isTest = kind == Kind.IF_TRUE || kind == Kind.IF_FALSE;
    for (int i = 0; i < count; i++) {
      int row = selects ? batch.selected[i] : i;
      boolean isNull = !input.noNulls && input.isNull[row];
      long value = isNull ? 0 : valueOf(input, row);
      output.vector[row] = value;
      if (isTest ? value == 0 : (isNull && kind != Kind.ZERO_FOR_NULL)) {
        output.isNull[row] = true;
        output.noNulls = false;
      }
    }
  }

  private long valueOf(ColumnVector input, int row) {
    if (kind == Kind.LENGTH) {
      BytesColumnVector text = (BytesColumnVector) input;
      return characters(text.vector[row], text.start[row], text.length[row]);
    }
    if (kind == Kind.DOUBLE_BITS) {
      return Double.doubleToLongBits(
          input instanceof Decimal64ColumnVector
              ? nearest((Decimal64ColumnVector) input, row)
              : nearest(((DecimalColumnVector) input).vector[row]));
    }
    long value = ((LongColumnVector) input).vector[row];
    if (kind == Kind.ZERO_FOR_NULL) {
      return value;
    }
    return (value != 0) == (kind == Kind.IF_TRUE) ? 1 : 0;
  }

  /** Like Hive, counts the bytes that do not start with the bits 10. */
  private static int characters(byte[] bytes, int start, int length) {
    int count = length;
    int at = start;
    for (; at + Long.BYTES <= start + length; at += Long.BYTES) {
      long word = ByteBuffer.wrap(bytes).getLong(at);
      count -= Long.bitCount(word & ~(word << 1) & HIGH_BITS);
    }
    for (; at < start + length; at++) {
      count -= (bytes[at] & 0xC0) == 0x80 ? 1 : 0;
    }
    return count;
  }

  private static double nearest(Decimal64ColumnVector decimals, int row) {
    double digits = (double) decimals.vector[row];
    if (Math.abs(digits) < POWERS[EXACT_DIGITS]) {
      return digits / POWERS[decimals.scale];
    }
    HiveDecimalWritable decimal = decimals.getScratchWritable();
    decimal.deserialize64(decimals.vector[row], decimals.scale);
    return decimal.doubleValue();
  }

  private static double nearest(HiveDecimalWritable decimal) {
    return decimal.precision() <= EXACT_DIGITS
        ? (double) decimal.serialize64(decimal.scale()) / POWERS[decimal.scale()]
        : decimal.doubleValue();
  }

  @Override
  public String vectorExpressionParameters() {
    return kind + " of col " + inputColumnNum[0];
  }

  @Override
  public VectorExpressionDescriptor.Descriptor getDescriptor() {
    return new VectorExpressionDescriptor.Builder().build();
  }
}
