package io.propolis.exec.column;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;

/** FLOAT and DOUBLE, as the bits of a double. */
final class DoubleCodec extends Codec {
  private final boolean isFloat;
  private final boolean isKey;

  DoubleCodec(boolean isFloat, boolean isKey) {
    this.isFloat = isFloat;
    this.isKey = isKey;
  }

  @Override
  public Lane[] newLanes() {
    return new Lane[] {new LongLane()};
  }

  @Override
  void readValues(ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    LongLane lane = (LongLane) lanes[0];
    lane.reserve(count);
    double[] source = ((DoubleColumnVector) vector).vector;
    for (int i = 0; i < count; i++) {
      double value = source[rows[i]];
      // Adding zero turns -0.0 into 0.0.
      lane.values[lane.size + i] = Double.doubleToLongBits(isKey ? narrowed(value) + 0.0 : value);
    }
    lane.size += count;
  }

  private double narrowed(double value) {
    return isFloat ? (float) value : value;
  }

  @Override
  void writeValues(Lane[] lanes, int from, int count, ColumnVector vector, int at) {
    long[] source = ((LongLane) lanes[0]).values;
    double[] target = ((DoubleColumnVector) vector).vector;
    for (int i = 0; i < count; i++) {
      target[at + i] = narrowed(Double.longBitsToDouble(source[from + i]));
    }
  }
}
