package io.propolis.exec.window;

import io.propolis.exec.accumulate.Accumulator;
import io.propolis.exec.accumulate.Aggregate;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.sort.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Aggregates consecutive ranges of sorted rows, each into a group of its own. */
final class Segments {
  /** A block has so many rows, or so many blocks of the level below. */
  private static final int BLOCK = 1 << 8;

  private final Aggregate aggregate;
  private final int[] lanes;
  private final Lane[] arguments;
  private final Lane[] states;
  private final boolean isRunning;
  private final @Nullable FirstValues distinct;
  private final int[] groups = new int[Lane.BATCH];
  private final long[] partitions = new long[Lane.BATCH];

  /** The totals of the bucket's first blocks, for each level. A wide frame is made of those. */
  private final List<Lane[]> levels = new ArrayList<>();

  Segments(Windowing windowing, WindowCall call, Aggregate aggregate) throws HiveException {
    Columns columns = windowing.columns();
    this.aggregate = aggregate;
    lanes = columns.lanesOf(call.arguments);
    arguments = Lanes.siblings(Lanes.pick(columns.newLanes(), lanes));
    states = Lanes.siblings(aggregate.newAccumulator().state());
    isRunning = call.frame.startsWithPartition();
    distinct = aggregate.isDistinct() ? new FirstValues(arguments) : null;
  }

  /**
   * Adds the rows from one on, up to the last cut.
   *
   * @param isPivot tells the cuts at which a partition starts, if the frames do
   * @param size counts the segments, and is the group of the rows that DISTINCT leaves out
   */
  void add(Pages pages, long first, long[] cuts, boolean[] isPivot, int size, Accumulator target)
      throws HiveException {
    long row = first;
    long partition = 0;
    int count = 0;
    for (int segment = 0; segment < size; segment++) {
      long end = cuts[segment + 1];
      partition = isPivot[segment] ? cuts[segment] : partition;
      // A running total reads each row once anyway.
      if (!isRunning && end - row > 4 * BLOCK) {
        addRows(pages, row - count, count, size, target);
        count = 0;
        addWide(pages, 0, row, end, target, segment);
        row = end;
      }
      for (; row < end; row++) {
        if (count == Lane.BATCH) {
          addRows(pages, row - count, count, size, target);
          count = 0;
        }
        groups[count] = segment;
        partitions[count++] = partition;
      }
    }
    addRows(pages, row - count, count, size, target);
  }

  private void addRows(Pages pages, long from, int count, int ignored, Accumulator target)
      throws HiveException {
    if (count == 0) {
      return;
    }
    Lanes.clear(arguments);
    pages.append(from, count, lanes, arguments);
    if (distinct != null) {
      distinct.divertRepeats(arguments, partitions, count, groups, ignored);
    }
    target.add(arguments, groups, count);
  }

  /** Adds a range of the units of one level, where those of level zero are rows. */
  private void addWide(Pages pages, int level, long from, long to, Accumulator target, int group)
      throws HiveException {
    long firstBlock = (from + BLOCK - 1) / BLOCK;
    long endBlock = to / BLOCK;
    if (firstBlock >= endBlock) {
      addUnits(pages, level, from, (int) (to - from), target, group);
      return;
    }
    addBlocks(pages, level, endBlock);
    addUnits(pages, level, from, (int) (firstBlock * BLOCK - from), target, group);
    addWide(pages, level + 1, firstBlock, endBlock, target, group);
    addUnits(pages, level, endBlock * BLOCK, (int) (to - endBlock * BLOCK), target, group);
  }

  /** Totals the blocks of a level's units, up to one. */
  private void addBlocks(Pages pages, int level, long end) throws HiveException {
    if (levels.size() == level) {
      levels.add(Lanes.siblings(states));
    }
    Lane[] totals = levels.get(level);
    Accumulator total = aggregate.newAccumulator();
    while (totals[0].size < end) {
      total.clear();
      total.extend(1);
      addUnits(pages, level, (long) totals[0].size * BLOCK, BLOCK, total, 0);
      Lanes.append(total.state(), 0, 1, totals);
    }
  }

  private void addUnits(Pages pages, int level, long from, int count, Accumulator target, int group)
      throws HiveException {
    Arrays.fill(groups, 0, count, group);
    if (level == 0) {
      addRows(pages, from, count, group, target);
    } else {
      Lanes.clear(states);
      Lanes.append(levels.get(level - 1), (int) from, count, states);
      target.merge(states, groups, count);
    }
  }
}
