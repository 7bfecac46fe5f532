package io.propolis.exec.window;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.sort.Ordering;
import io.propolis.exec.sort.Sorter;
import java.util.Arrays;

/**
 * The keys of the rows that have the lowest hashes, each with its hash in a last lane. That is an
 * even sample which depends on the values alone, and not on their order.
 */
final class KeySample {
  /** For each range that is to be cut. Their sizes then vary by about a sixth. */
  private static final int ROWS_PER_RANGE = 32;

  /** Keeps the hashes apart from those that route the rows. */
  private static final long SEED = -7;

  Lane[] lanes;

  private final Ordering ordering;
  private final int ranges;
  private final LongLane hashes = new LongLane();
  private final int[] picked = new int[Lane.BATCH];
  private long bound = Long.MAX_VALUE;

  KeySample(Windowing windowing) {
    ordering = new Ordering(windowing);
    ranges = windowing.ranges;
    lanes = Lanes.siblings(withHashes(windowing.columns().newLanes()));
    hashes.pad(Lane.BATCH, false);
  }

  private Lane[] withHashes(Lane[] rows) {
    return Lanes.concat(Arrays.copyOf(rows, ordering.lanes), new Lane[] {hashes});
  }

  int size() {
    return lanes[0].size;
  }

  void add(Lane[] rows, int count) {
    Lanes.hash(rows, 0, count, SEED, hashes.values);
    merge(withHashes(rows), count);
  }

  /** Takes a batch of another sample. */
  void merge(Lane[] sample, int count) {
    Lanes.gather(sample, picked, 0, listBelowBound(sample, count, picked), lanes);
    if (size() > 2 * ROWS_PER_RANGE * ranges) {
      thin();
    }
  }

  private int listBelowBound(Lane[] sample, int count, int[] list) {
    long[] values = ((LongLane) sample[ordering.lanes]).values;
    int found = 0;
    for (int i = 0; i < count; i++) {
      list[found] = i;
      found += values[i] < bound ? 1 : 0;
    }
    return found;
  }

  /** Drops all but the lowest. Rows with one hash go or stay together. */
  void thin() {
    if (size() > ROWS_PER_RANGE * ranges) {
      long[] sorted = Arrays.copyOf(((LongLane) lanes[ordering.lanes]).values, size());
      Arrays.sort(sorted);
      bound = sorted[ROWS_PER_RANGE * ranges];
      int[] list = new int[size()];
      Lane[] kept = Lanes.siblings(lanes);
      Lanes.gather(lanes, list, 0, listBelowBound(lanes, size(), list), kept);
      lanes = kept;
    }
  }

  /** Returns the lowest keys of all ranges but the first, or none if the sample is empty. */
  Lane[] boundaries() {
    thin();
    Sorter sorter = new Sorter(ordering);
    sorter.sort(lanes, size());
    int[] list = new int[size() == 0 ? 0 : ranges - 1];
    Arrays.setAll(list, i -> sorter.order[(i + 1) * size() / ranges]);
    Lane[] boundaries = Lanes.siblings(Arrays.copyOf(lanes, ordering.lanes));
    Lanes.gather(lanes, list, 0, list.length, boundaries);
    return boundaries;
  }
}
