package io.propolis.exec.accumulate;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** An accumulator whose state is a few numbers, and by default also its result. */
abstract class FlatAccumulator implements Accumulator {
  final LongLane[] lanes;
  private final boolean startsNull;

  /** If it starts as NULL, the first lane alone says whether a group still is. */
  FlatAccumulator(int laneCount, boolean startsNull) {
    this.startsNull = startsNull;
    lanes = new LongLane[laneCount];
    Arrays.setAll(lanes, i -> new LongLane());
  }

  static long[] values(Lane lane) {
    return ((LongLane) lane).values;
  }

  /** Reads a lane of integers or of doubles as doubles. */
  static double real(long value, boolean isInteger) {
    return isInteger ? (double) value : Double.longBitsToDouble(value);
  }

  /** Ends the NULL of each group that has a value in a batch. */
  final void markSeen(Lane input, int[] groups, int count) {
    boolean[] unseen = lanes[0].nulls;
    boolean[] nulls = input.nulls;
    for (int i = 0; i < count; i++) {
      unseen[groups[i]] &= nulls[i];
    }
  }

  @Override
  public final void extend(int groups) {
    for (int i = 0; i < lanes.length; i++) {
      lanes[i].pad(groups, startsNull && i == 0);
    }
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) throws HiveException {
    add(states, groups, count);
  }

  @Override
  public final Lane[] state() {
    return Arrays.copyOf(lanes, lanes.length, Lane[].class);
  }

  @Override
  public Lane[] result() {
    return state();
  }

  @Override
  public final long bytes() {
    return Lanes.bytes(lanes);
  }

  @Override
  public final void clear() {
    Lanes.clear(lanes);
  }
}
