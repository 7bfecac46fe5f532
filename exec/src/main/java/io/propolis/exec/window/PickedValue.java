package io.propolis.exec.window;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.sort.Pages;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** {@code lead}, {@code lag}, {@code first_value} and {@code last_value}, of any type. */
final class PickedValue implements WindowFunction {
  private static final long NONE = -1;

  private final WindowCall call;
  private final Frames frames;
  private final int[] lanes;
  private final int[] defaults;
  private final Lane[] results;
  private final long[] sources = new long[Lane.BATCH];
  private final int[] indexes = new int[Lane.BATCH];

  /** Under IGNORE NULLS: the next row to look at, and the last one before it that has a value. */
  private long seen;

  private long lastValue = NONE;

  PickedValue(Windowing windowing, WindowCall call) {
    Columns columns = windowing.columns();
    this.call = call;
    frames = new Frames(windowing, call.frame);
    lanes = columns.lanesOf(call.arguments[0]);
    defaults = columns.lanesOf(Arrays.copyOfRange(call.arguments, 1, call.arguments.length));
    results = Lanes.pick(columns.newLanes(), lanes);
  }

  @Override
  public Lane[] next(Places places) throws HiveException {
    frames.find(places);
    for (int i = 0; i < places.count; i++) {
      long row =
          call.pick == WindowCall.Pick.OFFSET
              ? places.first + i + call.amount
              : call.pick == WindowCall.Pick.FIRST ? first(places.pages, i) : last(places.pages, i);
      sources[i] = frames.starts[i] <= row && row < frames.ends[i] ? row : NONE;
    }
    Lanes.clear(results);
    for (int from = 0, to = 1; from < places.count; from = to++) {
      long page = places.pages.numberOf(sources[from]);
      while (to < places.count && places.pages.numberOf(sources[to]) == page) {
        to++;
      }
      append(places, from, to - from);
    }
    return results;
  }

  private long first(Pages pages, int i) throws HiveException {
    seen = Math.max(seen, frames.starts[i]);
    while (call.ignoresNulls && seen < frames.ends[i] && isNull(pages, seen)) {
      seen++;
    }
    return seen;
  }

  private long last(Pages pages, int i) throws HiveException {
    for (; call.ignoresNulls && seen < frames.ends[i]; seen++) {
      lastValue = isNull(pages, seen) ? lastValue : seen;
    }
    return call.ignoresNulls ? lastValue : frames.ends[i] - 1;
  }

  private boolean isNull(Pages pages, long row) throws HiveException {
    return pages.pageOf(row)[lanes[0]].nulls[pages.indexOf(row)];
  }

  /** Appends the results of some rows whose sources are on one page, or are all missing. */
  private void append(Places places, int from, int count) throws HiveException {
    if (sources[from] != NONE) {
      for (int i = 0; i < count; i++) {
        indexes[i] = places.pages.indexOf(sources[from + i]);
      }
      Lanes.gather(
          Lanes.pick(places.pages.pageOf(sources[from]), lanes), indexes, 0, count, results);
    } else if (defaults.length > 0) {
      Lanes.append(Lanes.pick(places.page, defaults), from, count, results);
    } else {
      for (Lane result : results) {
        result.pad(count, true);
      }
    }
  }
}
