package io.propolis.exec.accumulate;

import io.propolis.exec.column.Lane;

/** Adds numbers as doubles. */
final class DoubleSum extends FlatAccumulator {
  private final boolean takesIntegers;

  DoubleSum(boolean takesIntegers) {
    super(1, true);
    this.takesIntegers = takesIntegers;
  }

  @Override
  public void add(Lane[] arguments, int[] groups, int count) {
    add(arguments[0], takesIntegers, groups, count);
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) {
    add(states[0], false, groups, count);
  }

  private void add(Lane input, boolean isInteger, int[] groups, int count) {
    long[] sums = lanes[0].values;
    long[] values = values(input);
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      sums[group] =
          Double.doubleToRawLongBits(
              Double.longBitsToDouble(sums[group]) + real(values[i], isInteger));
    }
    markSeen(input, groups, count);
  }
}
