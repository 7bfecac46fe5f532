package io.propolis.exec.accumulate;

import io.propolis.exec.column.Lane;

/** The least or greatest of values in one or two lanes. NaN is the greatest, as in row mode. */
final class NumberExtreme extends FlatAccumulator {
  /** All bits set for the least, which turns the order around. */
  private final long reversal;

  /** All bits but the sign for doubles, whose bits run backwards below zero. */
  private final long negatives;

  NumberExtreme(int laneCount, boolean isDouble, boolean isMax) {
    super(laneCount, true);
    reversal = isMax ? 0 : -1;
    negatives = isDouble ? Long.MAX_VALUE : 0;
  }

  private long rank(long value) {
    return value ^ (value >> 63 & negatives) ^ reversal;
  }

  @Override
  public void add(Lane[] input, int[] groups, int count) {
    long[] best = lanes[0].values;
    boolean[] unseen = lanes[0].nulls;
    long[] values = values(input[0]);
    boolean[] nulls = input[0].nulls;
    boolean isPair = lanes.length == 2;
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      if (!nulls[i]
          && (unseen[group]
              || rank(values[i]) > rank(best[group])
              || (isPair && values[i] == best[group] && winsTie(input[1], i, group)))) {
        best[group] = values[i];
        unseen[group] = false;
        if (isPair) {
          lanes[1].values[group] = values(input[1])[i];
        }
      }
    }
  }

  private boolean winsTie(Lane low, int row, int group) {
    return Long.compareUnsigned(values(low)[row] ^ reversal, lanes[1].values[group] ^ reversal) > 0;
  }
}
