package io.propolis.exec.column;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A lane of byte strings, which lie one after another in a single array. */
public final class BytesLane extends Lane {
  public byte[] data = new byte[0];

  /** Where each row starts, and after those where the last one ends. */
  public int[] starts = new int[1];

  /** The same bytes, to be read eight at a time. */
  private ByteBuffer words = ByteBuffer.wrap(data);

  /** The lengths of one batch, on their way to or from a chunk. */
  private long[] lengths = new long[0];

  public int length(int row) {
    return starts[row + 1] - starts[row];
  }

  public void add(byte[] bytes, int start, int length) {
    reserve(1);
    int at = reserveData(length);
    System.arraycopy(bytes, start, data, at, length);
    starts[++size] = at + length;
  }

  /** Returns where the new bytes are to start. */
  private int reserveData(long more) {
    int end = starts[size];
    if (end + more > data.length) {
      data = Arrays.copyOf(data, Buffer.grown(data.length, end + more));
      words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    }
    return end;
  }

  @Override
  public Lane sibling() {
    return new BytesLane();
  }

  @Override
  public long bytes() {
    return starts[size] + (Integer.BYTES + 1L) * size;
  }

  @Override
  void hashValues(int from, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      int start = starts[from + i];
      int end = starts[from + i + 1];
      long hash = hashes[i] + (end - start);
      for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
        hash = Lanes.mix(hash + words.getLong(at));
      }
      hashes[i] = Lanes.mix(hash + lastWord(start, end));
    }
  }

  /** Returns the last eight bytes of a string, or all of a shorter one. */
  private long lastWord(int start, int end) {
    if (end >= Long.BYTES && end > start) {
      return words.getLong(end - Long.BYTES)
          >>> (Byte.SIZE * Math.max(0, Long.BYTES - (end - start)));
    }
    long word = 0;
    for (int at = end - 1; at >= start; at--) {
      word = word << Byte.SIZE | (data[at] & 0xFF);
    }
    return word;
  }

  @Override
  void compareValues(int[] rows, int count, Lane other, int[] partners, boolean[] differs) {
    BytesLane theirs = (BytesLane) other;
    for (int i = 0; i < count; i++) {
      int start = starts[rows[i]];
      int end = starts[rows[i] + 1];
      int theirStart = theirs.starts[partners[rows[i]]];
      int theirEnd = theirs.starts[partners[rows[i]] + 1];
      boolean same =
          end - start == theirEnd - theirStart
              && lastWord(start, end) == theirs.lastWord(theirStart, theirEnd);
      for (int at = 0; same && at < end - start - Long.BYTES; at += Long.BYTES) {
        same = words.getLong(start + at) == theirs.words.getLong(theirStart + at);
      }
      differs[i] |= !same;
    }
  }

  @Override
  void reserveValues(int capacity) {
    starts = Arrays.copyOf(starts, capacity + 1);
  }

  @Override
  void appendValues(Lane source, int from, int count) {
    BytesLane theirs = (BytesLane) source;
    int first = theirs.starts[from];
    int length = theirs.starts[from + count] - first;
    int at = reserveData(length);
    System.arraycopy(theirs.data, first, data, at, length);
    for (int i = 1; i <= count; i++) {
      starts[size + i] = theirs.starts[from + i] - first + at;
    }
  }

  @Override
  void gatherValues(Lane source, int[] rows, int from, int count) {
    BytesLane theirs = (BytesLane) source;
    long total = 0;
    for (int i = 0; i < count; i++) {
      total += theirs.length(rows[from + i]);
    }
    int at = reserveData(total);
    for (int i = 0; i < count; i++) {
      int row = rows[from + i];
      int length = theirs.length(row);
      System.arraycopy(theirs.data, theirs.starts[row], data, at, length);
      at += length;
      starts[size + i + 1] = at;
    }
  }

  @Override
  void appendZeros(int count) {
    Arrays.fill(starts, size + 1, size + count + 1, starts[size]);
  }

  private long[] lengths(int count) {
    if (lengths.length < count) {
      lengths = new long[Buffer.grown(lengths.length, count)];
    }
    return lengths;
  }

  @Override
  void encodeValues(Buffer out) {
    long[] each = lengths(size);
    for (int i = 0; i < size; i++) {
      each[i] = length(i);
    }
    out.putPacked(each, size);
    out.put(data, 0, starts[size]);
  }

  @Override
  void decodeValues(Buffer in, int count) {
    long[] each = lengths(count);
    in.takePacked(each, count);
    for (int i = 0; i < count; i++) {
      starts[i + 1] = starts[i] + (int) each[i];
    }
    reserveData(starts[count]);
    System.arraycopy(in.data, in.skip(starts[count]), data, 0, starts[count]);
  }

  @Override
  void putValue(int row, Buffer out) {
    out.putNumber(length(row));
    out.put(data, starts[row], length(row));
  }

  @Override
  void takeValue(Buffer in) {
    int length = (int) in.takeNumber();
    add(in.data, in.skip(length), length);
  }
}
