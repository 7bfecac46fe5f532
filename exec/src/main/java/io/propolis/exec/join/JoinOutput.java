package io.propolis.exec.join;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.Lanes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Gathers joined rows by column, and hands them over in full batches. */
final class JoinOutput {
  private final Lane[] all;
  private final Lane[][] sides = new Lane[2][];
  private final LaneSink sink;
  private int size;

  JoinOutput(Joining joining, LaneSink sink) {
    this.sink = sink;
    Columns columns = joining.outputs();
    all = columns.newLanes();
    int left =
        columns.lanesOf(IntStream.range(0, joining.sides[0].outputs.length).toArray()).length;
    sides[0] = Arrays.copyOf(all, left);
    sides[1] = Arrays.copyOfRange(all, left, all.length);
  }

  /** Takes pairs, as two lists of rows: one of a side, and one of the other. */
  void add(int side, Rows own, int[] ownRows, Rows other, int[] otherRows, int count)
      throws HiveException {
    for (int from = 0; from < count; ) {
      int length = Math.min(count - from, Lane.BATCH - size);
      own.gather(ownRows, from, length, sides[side]);
      other.gather(otherRows, from, length, sides[1 - side]);
      from += length;
      size += length;
      if (size == Lane.BATCH || Lanes.bytes(all) > 2L * Lanes.BATCH_BYTES) {
        flush();
      }
    }
  }

  /** Takes rows of one side, with NULL for the other. */
  void addAlone(int side, Rows own, int[] rows, int count) throws HiveException {
    add(side, own, rows, Rows.NULLS, rows, count);
  }

  void flush() throws HiveException {
    if (size > 0) {
      sink.accept(all, 0, size);
      Lanes.clear(all);
      size = 0;
    }
  }
}
