package io.propolis.exec.window;

import io.propolis.exec.column.Codec;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LongLane;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * One end of a RANGE frame that lies at a distance from the current row's key. As in Hive, it is at
 * the first row that is within {@code n PRECEDING}, or at the first that is beyond {@code n
 * FOLLOWING}, whether the frame starts or ends there. A timestamp's distance is in whole seconds.
 */
final class Distance {
  private final long offset;
  private final int lane;
  private final boolean isDouble;
  private final boolean isDescending;
  private long row;

  Distance(Windowing windowing, long offset) {
    this.offset = offset;
    lane = windowing.partitionLanes().length;
    isDouble = Codec.isDouble(windowing.types.get(windowing.partitionKeys));
    isDescending = windowing.orderKeys.get(0).isDescending;
  }

  boolean isNull(Places places, int i) {
    return places.page[lane].nulls[i];
  }

  long at(Places places, int i) throws HiveException {
    long peer = offset < 0 ? places.peerStarts[i] : places.peerEnds[i];
    if (isNull(places, i)) {
      return peer;
    }
    if (offset < 0) {
      row = Math.max(row, places.partitionStarts[i]);
      while (row < peer
          && isFar(places.pages.pageOf(row), places.pages.indexOf(row), places.page, i)) {
        row++;
      }
    } else {
      row = Math.max(row, peer);
      while (row < places.partitionEnds[i]
          && !isFar(places.page, i, places.pages.pageOf(row), places.pages.indexOf(row))) {
        row++;
      }
    }
    return row;
  }

  /** Takes two rows in their order, which are not peers. NULL and NaN are far from all others. */
  private boolean isFar(Lane[] early, int earlyRow, Lane[] late, int lateRow) {
    return early[lane].nulls[earlyRow]
        || late[lane].nulls[lateRow]
        || (isDescending
            ? exceeds(early, earlyRow, late, lateRow)
            : exceeds(late, lateRow, early, earlyRow));
  }

  private boolean exceeds(Lane[] high, int highRow, Lane[] low, int lowRow) {
    long greater = valueAt(high[lane], highRow);
    long less = valueAt(low[lane], lowRow);
    if (isDouble) {
      double gap = Double.longBitsToDouble(greater) - Double.longBitsToDouble(less);
      return Double.isNaN(gap) || gap > (double) Math.abs(offset);
    }
    return Long.compareUnsigned(greater - less, Math.abs(offset)) > 0;
  }

  private static long valueAt(Lane values, int index) {
    return ((LongLane) values).values[index];
  }
}
