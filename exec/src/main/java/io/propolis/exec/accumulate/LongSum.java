package io.propolis.exec.accumulate;

import io.propolis.exec.column.Lane;

/** Adds integers, and wraps around at 64 bits as Hive does. */
final class LongSum extends FlatAccumulator {
  LongSum() {
    super(1, true);
  }

  static void addTo(long[] sums, long[] values, int[] groups, int count) {
    for (int i = 0; i < count; i++) {
      sums[groups[i]] += values[i];
    }
  }

  @Override
  public void add(Lane[] arguments, int[] groups, int count) {
    addTo(lanes[0].values, values(arguments[0]), groups, count);
    markSeen(arguments[0], groups, count);
  }
}
