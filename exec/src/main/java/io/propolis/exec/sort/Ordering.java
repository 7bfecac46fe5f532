package io.propolis.exec.sort;

import io.propolis.exec.column.BytesLane;
import io.propolis.exec.column.Codec;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LongLane;
import java.util.stream.IntStream;

/** The order of rows: by partition, and in one by the keys of ORDER BY. */
public final class Ordering {
  /** Marks a row that has the keys of the row before it. */
  public static final byte PEER = 0;

  public static final byte NEW_VALUE = 1;
  public static final byte NEW_PARTITION = 2;

  /** A word holds so many bytes of a string, and then how many of them there are. */
  static final int WORD_BYTES = Long.BYTES - 1;

  /** The keys are the first lanes of a row. */
  public final int lanes;

  final int partitionLanes;
  final boolean[] nullsFirst;

  /** Turns a value's bits into a signed number in the wanted direction. */
  private final long[] flips;

  /** All bits but the sign for doubles, whose bits run backwards below zero. */
  private final long[] negatives;

  public Ordering(SortedRows layout) {
    Columns columns = layout.columns();
    int keys = layout.partitionKeys + layout.orderKeys.size();
    lanes = columns.lanesOf(IntStream.range(0, keys).toArray()).length;
    partitionLanes = layout.partitionLanes().length;
    nullsFirst = new boolean[lanes];
    flips = new long[lanes];
    negatives = new long[lanes];
    for (int column = layout.partitionKeys; column < keys; column++) {
      SortedRows.Key key = layout.orderKeys.get(column - layout.partitionKeys);
      int[] own = columns.lanesOf(column);
      for (int lane : own) {
        nullsFirst[lane] = key.nullsFirst;
        // Second lanes are unsigned.
        flips[lane] = (key.isDescending ? -1 : 0) ^ (lane == own[0] ? 0 : Long.MIN_VALUE);
        negatives[lane] = Codec.isDouble(layout.types.get(column)) ? Long.MAX_VALUE : 0;
      }
    }
  }

  /** Returns the mark of a row that first differs from the one before it in a lane. */
  byte markAt(int lane) {
    return lane < partitionLanes ? NEW_PARTITION : NEW_VALUE;
  }

  /** Returns a number that is in the order of a value, or of a string's bytes from an offset. */
  long word(Lane[] rows, int lane, int row, int offset) {
    if (rows[lane] instanceof LongLane) {
      long value = ((LongLane) rows[lane]).values[row];
      return value ^ (value >> 63 & negatives[lane]) ^ flips[lane];
    }
    BytesLane strings = (BytesLane) rows[lane];
    int start = strings.starts[row] + offset;
    int left = strings.starts[row + 1] - start;
    long word = Math.min(left, WORD_BYTES + 1);
    for (int i = 0; i < Math.min(left, WORD_BYTES); i++) {
      word |= (strings.data[start + i] & 0xFFL) << (Byte.SIZE * (WORD_BYTES - i));
    }
    return word ^ Long.MIN_VALUE ^ flips[lane];
  }

  /** Returns whether a value has bytes after the word at an offset. */
  static boolean goesOn(Lane lane, int row, int offset) {
    return lane instanceof BytesLane && ((BytesLane) lane).length(row) > offset + WORD_BYTES;
  }

  /** Returns zero for peers. Otherwise its size is one more than the first lane that differs. */
  public int compare(Lane[] left, int leftRow, Lane[] right, int rightRow) {
    for (int lane = 0; lane < lanes; lane++) {
      int order = Boolean.compare(left[lane].nulls[leftRow], right[lane].nulls[rightRow]);
      order = nullsFirst[lane] ? -order : order;
      for (int at = 0; order == 0; at += WORD_BYTES) {
        order = Long.compare(word(left, lane, leftRow, at), word(right, lane, rightRow, at));
        if (!goesOn(left[lane], leftRow, at)) {
          break;
        }
      }
      if (order != 0) {
        return order * (lane + 1);
      }
    }
    return 0;
  }

  /** Reads a result of {@link #compare}. */
  public boolean isOnePartition(int order) {
    return order == 0 || Math.abs(order) > partitionLanes;
  }
}
