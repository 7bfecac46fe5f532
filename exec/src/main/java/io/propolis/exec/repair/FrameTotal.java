package io.propolis.exec.repair;

import java.util.Arrays;

/**
 * The count and sum of the values in a frame that moves forward. Nothing is ever subtracted: the
 * older rows hold the sums of their tails, and are summed anew from the newer ones when they run
 * out. So a row costs constant time on average, and the memory is that of one frame.
 */
final class FrameTotal {
  /** Of the row {@code base + i}. Before {@link #newer}, the sum from there up to it. */
  private double[] values = new double[16];

  private boolean[] isPresent = new boolean[16];
  private long base;
  private int first;
  private int newer;
  private int end;
  private double sumOfNewer;
  private int count;

  /** Adds the next row, whose value is 0 if it is not present. */
  void add(boolean present, double value) {
    if (end == values.length) {
      int capacity = Math.max(16, 2 * (end - first));
      values = Arrays.copyOfRange(values, first, first + capacity);
      isPresent = Arrays.copyOfRange(isPresent, first, first + capacity);
      base += first;
      newer -= first;
      end -= first;
      first = 0;
    }
    values[end] = value;
    isPresent[end++] = present;
    sumOfNewer += value;
    count += present ? 1 : 0;
  }

  /** Returns the number of rows that have ever been added. */
  long added() {
    return base + end;
  }

  /** Drops the rows before one. */
  void startAt(long row) {
    for (; first < end && base + first < row; first++) {
      if (first == newer) {
        for (int i = end - 2; i >= first; i--) {
          values[i] += values[i + 1];
        }
        newer = end;
        sumOfNewer = 0;
      }
      count -= isPresent[first] ? 1 : 0;
    }
  }

  int count() {
    return count;
  }

  double sum() {
    return (first < newer ? values[first] : 0) + sumOfNewer;
  }
}
