package io.propolis.exec.sort;

import io.propolis.exec.column.Lane;
import java.util.Arrays;

/**
 * Sorts rows in memory by one word of their keys at a time, and then each run of equal words by the
 * next. Peers keep their order.
 */
public final class Sorter {
  /** What it takes for each row. */
  public static final int BYTES_PER_ROW = 2 * Integer.BYTES + 2 * Long.BYTES + 1;

  private static final int DIGIT_BITS = 11;

  /** A word with more is sorted by so many of its highest bits, and then again. */
  private static final int MAX_BITS = 3 * DIGIT_BITS;

  /** Fewer rows do not repay the counts of a radix sort. */
  private static final int MIN_RADIX = 256;

  /** The rows in their order. */
  public int[] order = {};

  /** For each place in the order, one of the marks of {@link Ordering}. */
  public byte[] marks = {};

  private final Ordering ordering;
  private final int[] counts = new int[1 << DIGIT_BITS];
  private int[] moved = {};
  private long[] words = {};
  private long[] spare = {};

  /** The ranges that are left, each with the lane and the offset up to which its rows are equal. */
  private int[] open = new int[64];

  private int openSize;

  public Sorter(Ordering ordering) {
    this.ordering = ordering;
  }

  public void sort(Lane[] rows, int size) {
    if (order.length <= size) {
      int length = Math.max(size + 1, order.length + order.length / 2);
      order = new int[length];
      moved = new int[length];
      marks = new byte[length];
      words = new long[length];
      spare = new long[length];
    }
    for (int i = 0; i < size; i++) {
      order[i] = i;
    }
    Arrays.fill(marks, 0, size, Ordering.PEER);
    marks[0] = Ordering.NEW_PARTITION;
    push(0, size, 0, 0);
    while (openSize > 0) {
      openSize -= 4;
      int lane = open[openSize + 2];
      int offset = open[openSize + 3];
      if (offset > 0 || !splitsNulls(rows[lane], open[openSize], open[openSize + 1], lane)) {
        sort(rows, open[openSize], open[openSize + 1], lane, offset);
      }
    }
  }

  private void push(int from, int to, int lane, int offset) {
    if (to - from > 1 && lane < ordering.lanes) {
      if (openSize == open.length) {
        open = Arrays.copyOf(open, 2 * openSize);
      }
      open[openSize++] = from;
      open[openSize++] = to;
      open[openSize++] = lane;
      open[openSize++] = offset;
    }
  }

  /** Moves the NULLs of a range to their end of it. Returns false if it has none. */
  private boolean splitsNulls(Lane values, int from, int to, int lane) {
    int nulls = 0;
    for (int i = from; values.mayHaveNulls && i < to; i++) {
      nulls += values.nulls[order[i]] ? 1 : 0;
    }
    if (nulls == 0) {
      return false;
    }
    boolean nullsFirst = ordering.nullsFirst[lane];
    int middle = nullsFirst ? from + nulls : to - nulls;
    for (int i = from, early = from, late = middle; i < to; i++) {
      moved[values.nulls[order[i]] == nullsFirst ? early++ : late++] = order[i];
    }
    System.arraycopy(moved, from, order, from, to - from);
    if (nulls < to - from) {
      marks[middle] = ordering.markAt(lane);
    }
    push(from, middle, nullsFirst ? lane + 1 : lane, 0);
    push(middle, to, nullsFirst ? lane : lane + 1, 0);
    return true;
  }

  private void sort(Lane[] rows, int from, int to, int lane, int offset) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      words[i] = ordering.word(rows, lane, order[i], offset);
      min = Math.min(min, words[i]);
      max = Math.max(max, words[i]);
    }
    int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
    int bits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
    int dropped = Math.max(0, bits - Math.min(MAX_BITS, Long.SIZE - 1 - placeBits));
    for (int i = from; i < to; i++) {
      words[i] = (words[i] - min) >>> dropped << placeBits | (i - from);
    }
    long[] sorted = sortWords(from, to, placeBits, bits - dropped);
    for (int i = from; i < to; i++) {
      moved[i] = order[from + (int) (sorted[i] & ((1L << placeBits) - 1))];
    }
    System.arraycopy(moved, from, order, from, to - from);
    for (int start = from, end = from + 1; start < to; start = end++) {
      while (end < to && (sorted[end] ^ sorted[start]) >>> placeBits == 0) {
        end++;
      }
      if (start > from) {
        marks[start] = ordering.markAt(lane);
      }
      if (dropped > 0) {
        push(start, end, lane, offset);
      } else if (end - start > 1 && Ordering.goesOn(rows[lane], order[start], offset)) {
        push(start, end, lane, offset + Ordering.WORD_BYTES);
      } else {
        push(start, end, lane + 1, 0);
      }
    }
  }

  /** Sorts by the bits above a place, and returns the array that has the result. */
  private long[] sortWords(int from, int to, int placeBits, int bits) {
    if (to - from < MIN_RADIX) {
      Arrays.sort(words, from, to);
      return words;
    }
    long[] source = words;
    long[] target = spare;
    int mask = counts.length - 1;
    for (int shift = placeBits; shift < placeBits + bits; shift += DIGIT_BITS) {
      Arrays.fill(counts, 0);
      for (int i = from; i < to; i++) {
        counts[(int) (source[i] >>> shift) & mask]++;
      }
      for (int digit = 0, start = from; digit <= mask; digit++) {
        start += counts[digit];
        counts[digit] = start - counts[digit];
      }
      for (int i = from; i < to; i++) {
        target[counts[(int) (source[i] >>> shift) & mask]++] = source[i];
      }
      long[] done = target;
      target = source;
      source = done;
    }
    return source;
  }
}
