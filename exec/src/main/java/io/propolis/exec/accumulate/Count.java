package io.propolis.exec.accumulate;

import io.propolis.exec.column.Lane;
import java.util.Arrays;

/** Counts the rows in which no argument is NULL. */
final class Count extends FlatAccumulator {
  Count() {
    super(1, false);
  }

  @Override
  public void add(Lane[] arguments, int[] groups, int count) {
    long[] counts = lanes[0].values;
    if (Arrays.stream(arguments).noneMatch(lane -> lane.mayHaveNulls)) {
      for (int i = 0; i < count; i++) {
        counts[groups[i]]++;
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      boolean isNull = false;
      for (Lane argument : arguments) {
        isNull |= argument.nulls[i];
      }
      counts[groups[i]] += isNull ? 0 : 1;
    }
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) {
    LongSum.addTo(lanes[0].values, values(states[0]), groups, count);
  }
}
