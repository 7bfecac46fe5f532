package io.propolis.exec.window;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LongLane;

/** The functions that depend on a row's place alone. */
public enum Ranking {
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST,
  NTILE;

  /** Returns whether later rows leave the value as it is. */
  public boolean isCounted() {
    return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
  }

  WindowFunction newFunction(long tiles, OtherRanges others) {
    LongLane values = new LongLane();
    return places -> {
      values.clear();
      for (int i = 0; i < places.count; i++) {
        values.add(valueAt(places, i, tiles, others));
      }
      return new Lane[] {values};
    };
  }

  private long valueAt(Places places, int i, long tiles, OtherRanges others) {
    long start = places.partitionStarts[i] == 0 ? -others.rowsBefore : places.partitionStarts[i];
    long end = places.partitionEnds[i];
    long rows = end + (end == places.pages.size() ? others.rowsAfter : 0) - start;
    switch (this) {
      case ROW_NUMBER:
        return places.first + i - start + 1;
      case RANK:
        return places.peerStarts[i] - start + 1;
      case DENSE_RANK:
        return places.denseRanks[i];
      case PERCENT_RANK:
        return share(places.peerStarts[i] - start, Math.max(1, rows - 1));
      case CUME_DIST:
        return share(places.peerEnds[i] - start, rows);
      default:
        return tile(places.first + i - start, rows, tiles);
    }
  }

  private static long share(long part, long whole) {
    return Double.doubleToLongBits((double) part / (double) whole);
  }

  /** The first tiles have one row more, where the rows do not divide evenly. */
  private static long tile(long row, long rows, long tiles) {
    long small = rows / tiles;
    long larger = rows % tiles;
    return 1 + (row < larger * (small + 1) ? row / (small + 1) : (row - larger) / small);
  }
}
