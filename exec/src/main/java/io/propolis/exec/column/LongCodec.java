package io.propolis.exec.column;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;

/** Integers, booleans, dates and intervals of months. */
final class LongCodec extends Codec {
  /** The high bits that the type lacks. Vectorized arithmetic can leave something in them. */
  private final int excess;

  private final boolean isKey;

  LongCodec(PrimitiveCategory category, boolean isKey) {
    this.isKey = isKey;
    excess =
        category == PrimitiveCategory.BYTE
            ? Long.SIZE - Byte.SIZE
            : category == PrimitiveCategory.SHORT
                ? Long.SIZE - Short.SIZE
                : category == PrimitiveCategory.LONG ? 0 : Long.SIZE - Integer.SIZE;
  }

  @Override
  public Lane[] newLanes() {
    return new Lane[] {new LongLane()};
  }

  @Override
  void readValues(ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    LongLane lane = (LongLane) lanes[0];
    lane.reserve(count);
    long[] source = ((LongColumnVector) vector).vector;
    long[] target = lane.values;
    int at = lane.size;
    int shift = isKey ? excess : 0;
    for (int i = 0; i < count; i++) {
      target[at + i] = source[rows[i]] << shift >> shift;
    }
    lane.size += count;
  }

  @Override
  void writeValues(Lane[] lanes, int from, int count, ColumnVector vector, int at) {
    long[] source = ((LongLane) lanes[0]).values;
    long[] target = ((LongColumnVector) vector).vector;
    for (int i = 0; i < count; i++) {
      target[at + i] = source[from + i] << excess >> excess;
    }
  }
}
