package io.propolis.exec.accumulate;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LongLane;

/**
 * The variance or the standard deviation. The state is a count, a sum, and the sum of squared
 * distances from the mean, which is merged as Chan, Golub and LeVeque describe.
 */
final class Variance extends FlatAccumulator {
  private final boolean takesIntegers;
  private final boolean isOfSample;
  private final boolean takesRoot;

  Variance(boolean takesIntegers, boolean isOfSample, boolean takesRoot) {
    super(3, false);
    this.takesIntegers = takesIntegers;
    this.isOfSample = isOfSample;
    this.takesRoot = takesRoot;
  }

  @Override
  public void add(Lane[] arguments, int[] groups, int count) {
    long[] values = values(arguments[0]);
    for (int i = 0; i < count; i++) {
      if (!arguments[0].nulls[i]) {
        merge(groups[i], 1, real(values[i], takesIntegers), 0);
      }
    }
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) {
    for (int i = 0; i < count; i++) {
      if (values(states[0])[i] > 0) {
        merge(groups[i], values(states[0])[i], realAt(states[1], i), realAt(states[2], i));
      }
    }
  }

  private void merge(int group, long rows, double sum, double squares) {
    double own = (double) lanes[0].values[group];
    double ownSum = realAt(lanes[1], group);
    double gap = own * sum - (double) rows * ownSum;
    double between = own == 0 ? 0 : gap * gap / (own * (double) rows * (own + (double) rows));
    lanes[0].values[group] += rows;
    lanes[1].values[group] = Double.doubleToRawLongBits(ownSum + sum);
    lanes[2].values[group] =
        Double.doubleToRawLongBits(realAt(lanes[2], group) + squares + between);
  }

  private static double realAt(Lane lane, int row) {
    return real(values(lane)[row], false);
  }

  @Override
  public Lane[] result() {
    LongLane results = new LongLane();
    for (int group = 0; group < lanes[0].size; group++) {
      long divisor = lanes[0].values[group] - (isOfSample ? 1 : 0);
      if (divisor <= 0) {
        results.pad(1, true);
      } else {
        double variance = realAt(lanes[2], group) / (double) divisor;
        results.add(Double.doubleToLongBits(takesRoot ? Math.sqrt(variance) : variance));
      }
    }
    return new Lane[] {results};
  }
}
