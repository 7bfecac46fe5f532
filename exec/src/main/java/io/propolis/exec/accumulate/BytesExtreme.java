package io.propolis.exec.accumulate;

import io.propolis.exec.column.BytesLane;
import io.propolis.exec.column.Lane;

/** The least or greatest of byte strings, which for text is the order of code points. */
final class BytesExtreme extends BytesAccumulator {
  private final int direction;

  BytesExtreme(boolean isMax) {
    direction = isMax ? 1 : -1;
  }

  @Override
  public void add(Lane[] arguments, int[] groups, int count) {
    BytesLane lane = (BytesLane) arguments[0];
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      byte[] best = strings[group];
      if (!lane.nulls[i]
          && (best == null
              || Integer.signum(lane.compare(i, best, 0, lengths[group])) == direction)) {
        lengths[group] = 0;
        append(group, lane.data, lane.starts[i], lane.length(i));
      }
    }
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) {
    add(states, groups, count);
  }

  @Override
  public Lane[] result() {
    return strings(true);
  }
}
