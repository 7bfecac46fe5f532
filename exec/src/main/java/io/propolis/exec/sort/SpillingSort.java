package io.propolis.exec.sort;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.shuffle.ChunkFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToIntBiFunction;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Sorts the rows of one bucket after another. What does not fit is merged from sorted files. */
public final class SpillingSort {
  /** The most files that are merged at once. Each has a page in memory. */
  private static final int MAX_WAYS = 32;

  /** A sorted file, and the row that a merge is at. */
  private static final class Run {
    final Pages pages;

    /** How often its rows have been merged. */
    final int level;

    Lane[] page = {};
    long row = -1;

    Run(Pages pages, int level) {
      this.pages = pages;
      this.level = level;
    }

    int index() {
      return pages.indexOf(row);
    }

    boolean next() throws HiveException {
      if (++row < pages.size() && pages.indexOf(row) == 0) {
        page = pages.read(pages.numberOf(row));
      }
      return row < pages.size();
    }
  }

  private final ToIntBiFunction<Sorter, Integer> filter;
  private final Ordering ordering;
  private final Sorter sorter;
  private final Lane[] rows;
  private final Pages inMemory;
  private final long maxBytes;
  private final @Nullable String directories;

  /** In the order in which their rows came. */
  private final List<Run> runs = new ArrayList<>();

  private int size;
  private int ways = MAX_WAYS;
  private long widest;
  private long spills;

  /** The filter may take rows out of a sorter's order, and counts those that are left. */
  public SpillingSort(
      SortedRows layout,
      ToIntBiFunction<Sorter, Integer> filter,
      long maxBytes,
      @Nullable String directories) {
    this.filter = filter;
    this.maxBytes = maxBytes;
    this.directories = directories;
    ordering = new Ordering(layout);
    sorter = new Sorter(ordering);
    rows = layout.columns().newLanes();
    inMemory = new Pages(rows, null);
  }

  public void add(Lane[] batch, int count) throws HiveException {
    Lanes.append(batch, 0, count, rows);
    size += count;
    widest = Math.max(widest, Lanes.widest(batch));
    if (Lanes.bytes(rows) + (long) Sorter.BYTES_PER_ROW * size > maxBytes) {
      spill();
    }
  }

  private void spill() throws HiveException {
    spills++;
    ways = Math.max(2, Math.min(ways, size / Lanes.rowsPerBatch(widest)));
    sortInto(newRun(0));
    while (runs.size() >= ways
        && runs.get(runs.size() - ways).level == runs.get(runs.size() - 1).level) {
      mergeLast(ways);
    }
  }

  private Pages newRun(int level) throws HiveException {
    Pages pages = new Pages(rows, new ChunkFile(directories));
    runs.add(new Run(pages, level));
    return pages;
  }

  private void sortInto(Pages pages) throws HiveException {
    pages.pageRows = Lanes.rowsPerBatch(widest);
    sorter.sort(rows, size);
    int kept = filter.applyAsInt(sorter, size);
    for (int from = 0; from < kept; from += pages.pageRows) {
      int count = Math.min(pages.pageRows, kept - from);
      Lane[] page = pages.blank();
      Lanes.gather(rows, sorter.order, from, count, Arrays.copyOf(page, rows.length));
      LongLane marks = Pages.marksOf(page);
      for (int i = 0; i < count; i++) {
        marks.add(sorter.marks[from + i]);
      }
      pages.added(page);
    }
    Lanes.clear(rows);
    size = 0;
  }

  /** Returns the rows that were added, sorted. They are valid until {@link #clear}. */
  public Pages sorted() throws HiveException {
    if (runs.isEmpty()) {
      sortInto(inMemory);
      return inMemory;
    }
    if (size > 0) {
      sortInto(newRun(0));
    }
    while (runs.size() > 1) {
      mergeLast(Math.min(ways, runs.size()));
    }
    return runs.get(0).pages;
  }

  private void mergeLast(int count) throws HiveException {
    int first = runs.size() - count;
    List<Run> sources = new ArrayList<>(runs.subList(first, runs.size()));
    merge(sources, newRun(sources.get(0).level + 1));
    sources.forEach(run -> run.pages.clear());
    runs.removeAll(sources);
  }

  private void merge(List<Run> sources, Pages target) throws HiveException {
    PriorityQueue<Run> heads =
        new PriorityQueue<>(
            (one, other) -> {
              int order = ordering.compare(one.page, one.index(), other.page, other.index());
              return order != 0 ? order : sources.indexOf(one) - sources.indexOf(other);
            });
    for (Run run : sources) {
      if (run.next()) {
        heads.add(run);
      }
    }
    target.pageRows = Lanes.rowsPerBatch(widest);
    Lane[] before = null;
    int rowBefore = 0;
    while (!heads.isEmpty()) {
      Lane[] page = target.blank();
      Lane[] values = Arrays.copyOf(page, rows.length);
      for (int i = 0; i < target.pageRows && !heads.isEmpty(); i++) {
        Run run = heads.remove();
        int row = run.index();
        Lanes.append(run.page, row, 1, values);
        Pages.marksOf(page)
            .add(before == null ? Ordering.NEW_PARTITION : mark(before, rowBefore, run.page, row));
        before = run.page;
        rowBefore = row;
        if (run.next()) {
          heads.add(run);
        }
      }
      target.added(page);
    }
  }

  private byte mark(Lane[] before, int rowBefore, Lane[] page, int row) {
    int order = ordering.compare(page, row, before, rowBefore);
    return order == 0 ? Ordering.PEER : ordering.markAt(order - 1);
  }

  /** Counts the times that rows did not fit. */
  public long spills() {
    return spills;
  }

  /** Forgets the sorted rows, and deletes all files. */
  public void clear() {
    widest = 0;
    inMemory.clear();
    runs.forEach(run -> run.pages.clear());
    runs.clear();
  }
}
