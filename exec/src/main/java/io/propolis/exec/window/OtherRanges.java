package io.propolis.exec.window;

import io.propolis.exec.accumulate.Accumulator;
import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.sort.Ordering;
import io.propolis.exec.sort.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * What a reducer knows of the rows that its first and last partitions have in other ranges. Each
 * row of a {@link RangeRouter}'s notice has the keys of a partition, a range, a count and totals.
 */
final class OtherRanges {
  long rowsBefore;

  /** The rows that the last partition has in later ranges. */
  long rowsAfter;

  private final Windowing windowing;
  private final Ordering ordering;
  private final List<Lane[]> notices = new ArrayList<>();
  private final List<Accumulator> totals;
  private final Lane[] kinds;

  OtherRanges(Windowing windowing) throws HiveException {
    this.windowing = windowing;
    ordering = new Ordering(windowing);
    totals = newTotals(windowing);
    Lane[] lanes = Arrays.copyOf(windowing.columns().newLanes(), ordering.lanes);
    lanes = Lanes.concat(lanes, new Lane[] {new LongLane(), new LongLane()});
    for (Accumulator total : totals) {
      lanes = Lanes.concat(lanes, total.state());
    }
    kinds = Lanes.siblings(lanes);
  }

  /** Returns an accumulator for each aggregate of a window. */
  static List<Accumulator> newTotals(Windowing windowing) throws HiveException {
    List<Accumulator> totals = new ArrayList<>();
    for (WindowCall call : windowing.calls) {
      if (call.aggregate != null) {
        totals.add(call.aggregate.newAccumulator());
      }
    }
    return totals;
  }

  void add(Buffer chunk) {
    Lane[] notice = Lanes.siblings(kinds);
    Chunk.takeRows(chunk, notice);
    notices.add(notice);
  }

  /** Adds up the notices for the sorted rows of one range, and forgets them. */
  void sum(int range, Pages pages) throws HiveException {
    rowsBefore = 0;
    rowsAfter = 0;
    for (Accumulator total : totals) {
      total.clear();
      total.extend(2);
    }
    for (int i = 0; pages.size() > 0 && i < notices.size(); i++) {
      sum(range, pages, notices.get(i));
    }
    notices.clear();
  }

  private void sum(int range, Pages pages, Lane[] notice) throws HiveException {
    long[] ranges = ((LongLane) notice[ordering.lanes]).values;
    long[] counts = ((LongLane) notice[ordering.lanes + 1]).values;
    int[] groups = new int[notice[0].size];
    for (int i = 0; i < groups.length; i++) {
      long row = ranges[i] < range ? 0 : pages.size() - 1;
      boolean isShared =
          ordering.isOnePartition(
              ordering.compare(notice, i, pages.pageOf(row), pages.indexOf(row)));
      rowsBefore += isShared && ranges[i] < range ? counts[i] : 0;
      rowsAfter += isShared && ranges[i] > range ? counts[i] : 0;
      groups[i] = isShared && ranges[i] < range ? 0 : 1;
    }
    int lane = ordering.lanes + 2;
    for (Accumulator total : totals) {
      int end = lane + total.state().length;
      total.merge(Arrays.copyOfRange(notice, lane, end), groups, groups.length);
      lane = end;
    }
  }

  /** Returns lanes whose first row is the state of an aggregate over the {@link #rowsBefore}. */
  Lane[] totalBefore(WindowCall call) throws HiveException {
    List<WindowCall> earlier = windowing.calls.subList(0, windowing.calls.indexOf(call));
    return totals.get((int) earlier.stream().filter(it -> it.aggregate != null).count()).state();
  }
}
