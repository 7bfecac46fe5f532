package io.propolis.exec.accumulate;

import io.propolis.exec.column.BytesLane;
import io.propolis.exec.column.Lane;
import org.apache.hadoop.io.WritableComparator;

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
      if (!lane.nulls[i]) {
        offer(groups[i], lane.data, lane.starts[i], lane.length(i));
      }
    }
  }

  private void offer(int group, byte[] bytes, int start, int length) {
    byte[] best = strings[group];
    if (best == null
        || Integer.signum(
                WritableComparator.compareBytes(bytes, start, length, best, 0, lengths[group]))
            == direction) {
      lengths[group] = 0;
      append(group, bytes, start, length);
    }
  }

  @Override
  public void carry(int[] targets, int count) {
    for (int group = 0; group < count; group++) {
      byte[] best = strings[group];
      if (best != null) {
        offer(targets[group], best, 0, lengths[group]);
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
