package io.propolis.exec.column;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Text and BINARY. */
final class BytesCodec extends Codec {
  private static final byte[] EMPTY = {};

  private final boolean isPadded;

  /** The lanes of a nested value's parts are reused before its vector is read. */
  private final boolean copies;

  BytesCodec(boolean isPadded, boolean copies) {
    this.isPadded = isPadded;
    this.copies = copies;
  }

  @Override
  public Lane[] newLanes() {
    return new Lane[] {new BytesLane()};
  }

  @Override
  void readValues(ColumnVector vector, int[] rows, int count, Lane[] lanes) {
    BytesColumnVector source = (BytesColumnVector) vector;
    BytesLane lane = (BytesLane) lanes[0];
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      byte[] bytes = source.vector[row];
      int start = source.start[row];
      int length = source.length[row];
      while (isPadded && length > 0 && bytes[start + length - 1] == ' ') {
        length--;
      }
      // Readers leave no array for an empty string.
      lane.add(length == 0 ? EMPTY : bytes, length == 0 ? 0 : start, length);
    }
  }

  @Override
  void writeValues(Lane[] lanes, int from, int count, ColumnVector vector, int at) {
    BytesColumnVector target = (BytesColumnVector) vector;
    BytesLane lane = (BytesLane) lanes[0];
    for (int i = 0; i < count; i++) {
      if (copies) {
        target.setVal(at + i, lane.data, lane.starts[from + i], lane.length(from + i));
      } else {
        target.setRef(at + i, lane.data, lane.starts[from + i], lane.length(from + i));
      }
    }
  }
}
