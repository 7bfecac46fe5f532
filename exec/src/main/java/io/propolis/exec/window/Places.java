package io.propolis.exec.window;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.sort.Ordering;
import io.propolis.exec.sort.Pages;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Goes through a sorted bucket by batches, and knows each row's partition and peers. */
final class Places {
  final Pages pages;

  /** The current batch, which is one page. */
  Lane[] page = {};

  long first;
  int count;

  final long[] partitionStarts = new long[Lane.BATCH];
  final long[] partitionEnds = new long[Lane.BATCH];
  final long[] peerStarts = new long[Lane.BATCH];
  final long[] peerEnds = new long[Lane.BATCH];
  final long[] denseRanks = new long[Lane.BATCH];

  private long partitionStart;
  private long partitionEnd;
  private long peerStart;
  private long peerEnd;
  private long denseRank;

  Places(Pages pages) {
    this.pages = pages;
  }

  /** Moves on to the next batch, if there is one. */
  boolean next() throws HiveException {
    first += count;
    if (first == pages.size()) {
      return false;
    }
    page = pages.pageOf(first);
    count = Pages.marksOf(page).size;
    long[] marks = Pages.marksOf(page).values;
    for (int i = 0; i < count; i++) {
      if (marks[i] == Ordering.NEW_PARTITION) {
        partitionStart = first + i;
        denseRank = 0;
      }
      if (marks[i] != Ordering.PEER) {
        peerStart = first + i;
        denseRank++;
      }
      partitionStarts[i] = partitionStart;
      peerStarts[i] = peerStart;
      denseRanks[i] = denseRank;
    }
    partitionEnd = fillEnds(partitionEnds, partitionEnd, Ordering.NEW_PARTITION);
    peerEnd = fillEnds(peerEnds, peerEnd, Ordering.NEW_VALUE);
    return true;
  }

  /** Takes the end that the batch before found, and returns that of this batch's last row. */
  private long fillEnds(long[] ends, long known, byte mark) throws HiveException {
    long last = known >= first + count ? known : find(first + count, mark);
    long[] marks = Pages.marksOf(page).values;
    long end = last;
    for (int i = count - 1; i >= 0; i--) {
      ends[i] = end;
      end = marks[i] >= mark ? first + i : end;
    }
    return last;
  }

  /** Returns the first row with at least a mark, from the start of a page on. */
  private long find(long from, byte mark) throws HiveException {
    LongLane marks;
    for (long start = from; start < pages.size(); start += marks.size) {
      marks = Pages.marksOf(pages.pageOf(start));
      for (int i = 0; i < marks.size; i++) {
        if (marks.values[i] >= mark) {
          return start + i;
        }
      }
    }
    return pages.size();
  }
}
