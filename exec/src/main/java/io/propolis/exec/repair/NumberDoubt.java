package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Doubts an integer or a floating-point number by its size. NaN is always doubted. */
public final class NumberDoubt extends Doubt {
  public static final Doubt NAN = beyond(Double.POSITIVE_INFINITY);
  public static final Doubt ZERO = new NumberDoubt(Double.MIN_VALUE, Double.POSITIVE_INFINITY);

  private final double min;
  private final double max;

  private NumberDoubt(double min, double max) {
    this.min = min;
    this.max = max;
  }

  /** Doubts what is further from zero than a limit. */
  public static Doubt beyond(double limit) {
    return new NumberDoubt(0, limit);
  }

  @Override
  boolean holds(ColumnVector values, int position) {
    return !trusts(
        values instanceof DoubleColumnVector
            ? ((DoubleColumnVector) values).vector[position]
            : (double) ((LongColumnVector) values).vector[position]);
  }

  private boolean trusts(double value) {
    double size = Math.abs(value);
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
