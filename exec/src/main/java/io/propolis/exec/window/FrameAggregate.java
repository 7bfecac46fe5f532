package io.propolis.exec.window;

import io.propolis.exec.accumulate.Accumulator;
import io.propolis.exec.accumulate.Aggregate;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.sort.Pages;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * An aggregate over any frame, in linear time and without ever taking a value away, so that moving
 * sums do not cancel.
 *
 * <p>The ends of some frames cut the rows into segments, and each segment is aggregated once. Some
 * cuts are chosen as pivots, so that each frame has one in it. A frame is then the total from its
 * start up to its pivot, and the total from there to its end. One scan backwards and one forwards
 * give all of those.
 */
final class FrameAggregate implements WindowFunction {
  /** So many frames make no more segments than a batch has rows. */
  private static final int STEP = Lane.BATCH / 2;

  /** Groups after those of the segments: one takes what is to be ignored, and one stays empty. */
  private static final int EXTRA = 2;

  private static final int[] IN_ORDER = IntStream.range(0, Lane.BATCH).toArray();

  private final Frames frames;
  private final Segments segments;
  private final Accumulator forwards;
  private final Accumulator backwards;
  private final Accumulator totals;
  private final Lane[] states;
  private final Lane[] results;

  private final long[] cuts = new long[Lane.BATCH + 1];
  private final boolean[] isPivot = new boolean[Lane.BATCH + 1];

  /** For each frame, as indexes of cuts. */
  private final int[] starts = new int[STEP];

  private final int[] pivots = new int[STEP];
  private final int[] ends = new int[STEP];
  private final int[] list = new int[Lane.BATCH];

  /** The last frame of the step before, whose total is in {@link #states} if it never moves on. */
  private long carriedStart;

  private long carriedEnd;

  /** Takes the state of the rows that the first partition has in earlier ranges. */
  FrameAggregate(Windowing windowing, WindowCall call, Aggregate aggregate, Lane[] before)
      throws HiveException {
    frames = new Frames(windowing, call.frame);
    segments = new Segments(windowing, call, aggregate);
    forwards = aggregate.newAccumulator();
    backwards = aggregate.newAccumulator();
    totals = aggregate.newAccumulator();
    states = Lanes.siblings(totals.state());
    results = Lanes.siblings(totals.result());
    Lanes.append(before, 0, 1, states);
  }

  @Override
  public Lane[] next(Places places) throws HiveException {
    frames.find(places);
    Lanes.clear(results);
    for (int from = 0; from < places.count; from += STEP) {
      step(places.pages, from, Math.min(STEP, places.count - from));
    }
    return results;
  }

  private void step(Pages pages, int from, int count) throws HiveException {
    int size = cut(from, count);
    choosePivots(count, size);
    forwards.clear();
    forwards.extend(size + EXTRA);
    long firstRow = cuts[0];
    if (frames.frame.startsWithPartition() && firstRow == carriedStart) {
      forwards.merge(states, IN_ORDER, 1);
      firstRow = carriedEnd;
    }
    segments.add(pages, firstRow, cuts, isPivot, size, forwards);
    if (frames.frame.startsWithPartition()) {
      scanForwards(count, size);
      Lanes.gather(forwards.result(), list, 0, count, results);
      gather(forwards, count - 1, 1);
      carriedStart = cuts[starts[count - 1]];
      carriedEnd = cuts[ends[count - 1]];
      return;
    }
    totals.clear();
    totals.extend(count);
    scanBackwards(count, size);
    totals.merge(gather(backwards, 0, count), IN_ORDER, count);
    scanForwards(count, size);
    totals.merge(gather(forwards, 0, count), IN_ORDER, count);
    Lanes.append(totals.result(), 0, count, results);
  }

  /** Merges the starts and the ends of some frames into one list, and counts the segments. */
  private int cut(int from, int count) {
    int last = 0;
    cuts[0] = frames.starts[from];
    for (int start = 0, end = 0; end < count; ) {
      boolean isStart = start < count && frames.starts[from + start] <= frames.ends[from + end];
      long row = isStart ? frames.starts[from + start] : frames.ends[from + end];
      last += row > cuts[last] ? 1 : 0;
      cuts[last] = row;
      if (isStart) {
        starts[start++] = last;
      } else {
        ends[end++] = last;
      }
    }
    return last;
  }

  /** A running total is added up from its start, in the order of the rows, as Hive does. */
  private void choosePivots(int count, int size) {
    Arrays.fill(isPivot, 0, size + 1, false);
    for (int i = 0, pivot = -1; i < count; i++) {
      if (starts[i] > pivot) {
        pivot = frames.frame.startsWithPartition() ? starts[i] : ends[i];
        isPivot[pivot] = true;
      }
      pivots[i] = pivot;
    }
  }

  /** Leaves in the list the group that has each frame's total from its pivot to its end. */
  private void scanForwards(int count, int size) throws HiveException {
    for (int segment = 0; segment < size; segment++) {
      list[segment] = isPivot[segment + 1] ? size : segment + 1;
    }
    forwards.carry(list, size);
    for (int i = 0; i < count; i++) {
      list[i] = ends[i] == pivots[i] ? size + 1 : ends[i] - 1;
    }
  }

  /** The same from each frame's start to its pivot, with the segments in reverse. */
  private void scanBackwards(int count, int size) throws HiveException {
    backwards.clear();
    backwards.extend(size + EXTRA);
    for (int segment = 0; segment < size; segment++) {
      list[segment] = size - 1 - segment;
    }
    backwards.merge(forwards.state(), list, size);
    for (int group = 0; group < size; group++) {
      list[group] = isPivot[size - 1 - group] ? size : group + 1;
    }
    backwards.carry(list, size);
    for (int i = 0; i < count; i++) {
      list[i] = starts[i] == pivots[i] ? size + 1 : size - 1 - starts[i];
    }
  }

  /** Returns the states of the groups that a range of the list names. */
  private Lane[] gather(Accumulator source, int from, int count) throws HiveException {
    Lanes.clear(states);
    Lanes.gather(source.state(), list, from, count, states);
    return states;
  }
}
