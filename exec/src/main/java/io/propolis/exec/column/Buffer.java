package io.propolis.exec.column;

import java.util.Arrays;

/** Bytes that are written at the end and read from the front. */
public final class Buffer {
  private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

  public byte[] data = new byte[64];

  /** The next byte to read. */
  public int position;

  /** The end of what has been written. */
  public int limit;

  /** Returns the length to which an array is to grow, so that growing takes linear time in all. */
  public static int grown(int length, long needed) {
    if (needed > MAX_ARRAY) {
      throw new IllegalStateException("one value or one group takes more than 2 GB");
    }
    return (int) Math.min(MAX_ARRAY, Math.max(needed, 2L * length));
  }

  public void clear() {
    position = 0;
    limit = 0;
  }

  /** Starts to read some bytes in place. */
  public Buffer wrap(byte[] bytes, int start, int length) {
    data = bytes;
    position = start;
    limit = start + length;
    return this;
  }

  public boolean hasMore() {
    return position < limit;
  }

  /** Makes room at the end, and returns where it starts. */
  public int extend(long bytes) {
    int start = limit;
    if (start + bytes > data.length) {
      data = Arrays.copyOf(data, grown(data.length, start + bytes));
    }
    limit += (int) bytes;
    return start;
  }

  /** Passes over some bytes, and returns where they start. */
  public int skip(int bytes) {
    position += bytes;
    return position - bytes;
  }

  public void put(byte[] bytes, int start, int length) {
    int at = extend(length);
    System.arraycopy(bytes, start, data, at, length);
  }

  /** Writes seven bits a byte, with the sign last, so that small numbers take one byte. */
  public void putNumber(long value) {
    long bits = (value << 1) ^ (value >> 63);
    int at = extend(10);
    for (; (bits & ~0x7FL) != 0; bits >>>= 7) {
      data[at++] = (byte) (bits | 0x80);
    }
    data[at] = (byte) bits;
    limit = at + 1;
  }

  public long takeNumber() {
    long bits = 0;
    byte next = -1;
    for (int shift = 0; next < 0; shift += 7) {
      next = data[position++];
      bits |= (next & 0x7FL) << shift;
    }
    return (bits >>> 1) ^ -(bits & 1);
  }

  /**
   * Writes numbers as distances from the least, in as few bytes as the largest distance needs. Each
   * byte's place is written for all numbers in turn, which makes short loops and compresses well.
   */
  void putPacked(long[] values, int count) {
    long min = values[0];
    long max = min;
    for (int i = 1; i < count; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    int width = (Long.SIZE + 7 - Long.numberOfLeadingZeros(max - min)) / Byte.SIZE;
    putNumber(min);
    putNumber(width);
    int at = extend((long) width * count);
    byte[] bytes = data;
    for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE, at += count) {
      for (int i = 0; i < count; i++) {
        bytes[at + i] = (byte) ((values[i] - min) >>> shift);
      }
    }
  }

  void takePacked(long[] values, int count) {
    Arrays.fill(values, 0, count, takeNumber());
    int width = (int) takeNumber();
    byte[] bytes = data;
    for (int shift = 0; shift < width * Byte.SIZE; shift += Byte.SIZE) {
      int at = skip(count);
      for (int i = 0; i < count; i++) {
        values[i] += (bytes[at + i] & 0xFFL) << shift;
      }
    }
  }
}
