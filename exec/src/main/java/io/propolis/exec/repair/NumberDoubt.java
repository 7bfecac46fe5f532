package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Doubts a number by its size. NaN is always doubted. */
public final class NumberDoubt extends Doubt {
  public static final Doubt NAN = beyond(Double.POSITIVE_INFINITY);
  public static final Doubt NOT_FINITE = beyond(Double.MAX_VALUE);
  public static final Doubt NOT_POSITIVE =
      new NumberDoubt(Double.MIN_VALUE, Double.MAX_VALUE, true);

  private final double min;
  private final double max;
  private final boolean isSigned;

  private NumberDoubt(double min, double max, boolean isSigned) {
    this.min = min;
    this.max = max;
    this.isSigned = isSigned;
  }

  /** Doubts an integer or a floating-point number that is further from zero than a limit. */
  public static Doubt beyond(double limit) {
    return new NumberDoubt(0, limit, false);
  }

  /** Of a decimal it reads only the sign. */
  @Override
  boolean holds(ColumnVector values, int position) {
    if (values instanceof DecimalColumnVector) {
      return !trusts(((DecimalColumnVector) values).vector[position].signum());
    }
    return !trusts(
        values instanceof DoubleColumnVector
            ? ((DoubleColumnVector) values).vector[position]
            : (double) ((LongColumnVector) values).vector[position]);
  }

  private boolean trusts(double value) {
    double size = isSigned ? value : Math.abs(value);
    return min <= size && size <= max;
  }

  /** Clears most batches of doubles in one loop without calls. */
  @Override
  boolean mark(ColumnVector values, VectorizedRowBatch batch, boolean[] marks) {
    if (values instanceof DoubleColumnVector && !values.isRepeating) {
      double[] numbers = ((DoubleColumnVector) values).vector;
      int i = 0;
      for (; i < batch.size; i++) {
        int row = batch.selectedInUse ? batch.selected[i] : i;
        if (!trusts(numbers[row]) && (values.noNulls || !values.isNull[row])) {
          break;
        }
      }
      if (i == batch.size) {
        return false;
      }
    }
    return super.mark(values, batch, marks);
  }
}
