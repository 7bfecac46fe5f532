package io.propolis.exec.column;

import java.util.Arrays;

/** A lane of 64 bits a row. */
public final class LongLane extends Lane {
  public long[] values = new long[0];

  public void add(long value) {
    reserve(1);
    values[size++] = value;
  }

  @Override
  public Lane sibling() {
    return new LongLane();
  }

  @Override
  public long bytes() {
    return (Long.BYTES + 1L) * size;
  }

  @Override
  void hashValues(int from, int count, long[] hashes) {
    long[] own = values;
    for (int i = 0; i < count; i++) {
      hashes[i] = Lanes.mix(hashes[i] + own[from + i]);
    }
  }

  @Override
  void compareValues(int[] rows, int count, Lane other, int[] partners, boolean[] differs) {
    long[] own = values;
    long[] theirs = ((LongLane) other).values;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      differs[i] |= own[row] != theirs[partners[row]];
    }
  }

  @Override
  void reserveValues(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void appendValues(Lane source, int from, int count) {
    System.arraycopy(((LongLane) source).values, from, values, size, count);
  }

  @Override
  void gatherValues(Lane source, int[] rows, int from, int count) {
    long[] theirs = ((LongLane) source).values;
    long[] own = values;
    int at = size;
    for (int i = 0; i < count; i++) {
      own[at + i] = theirs[rows[from + i]];
    }
  }

  @Override
  void appendZeros(int count) {
    Arrays.fill(values, size, size + count, 0);
  }

  @Override
  void encodeValues(Buffer out) {
    out.putPacked(values, size);
  }

  @Override
  void decodeValues(Buffer in, int count) {
    in.takePacked(values, count);
  }

  @Override
  void putValue(int row, Buffer out) {
    out.putNumber(values[row]);
  }

  @Override
  void takeValue(Buffer in) {
    add(in.takeNumber());
  }
}
