package io.propolis.exec.accumulate;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.BytesLane;
import io.propolis.exec.column.Lane;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** An accumulator whose state is one byte string, or none. By default, merging joins them. */
abstract class BytesAccumulator implements Accumulator {
  /** A reference, a length and an array's header. */
  private static final int BYTES_PER_GROUP = 32;

  byte[] @Nullable [] strings = new byte[0][];
  int[] lengths = new int[0];
  int size;
  private long bytes;

  /** Appends to a group's string. */
  final void append(int group, byte[] source, int start, int length) {
    byte[] string = strings[group];
    long needed = (long) lengths[group] + length;
    if (string == null || needed > string.length) {
      int old = string == null ? 0 : string.length;
      int capacity = Buffer.grown(old, needed);
      string = string == null ? new byte[capacity] : Arrays.copyOf(string, capacity);
      strings[group] = string;
      bytes += capacity - old;
    }
    System.arraycopy(source, start, string, lengths[group], length);
    lengths[group] += length;
  }

  @Override
  public void extend(int groups) {
    size += groups;
    if (size > lengths.length) {
      lengths = Arrays.copyOf(lengths, Buffer.grown(lengths.length, size));
      strings = Arrays.copyOf(strings, lengths.length);
    }
  }

  @Override
  public void merge(Lane[] states, int[] groups, int count) throws HiveException {
    BytesLane lane = (BytesLane) states[0];
    for (int i = 0; i < count; i++) {
      if (!lane.nulls[i]) {
        append(groups[i], lane.data, lane.starts[i], lane.length(i));
      }
    }
  }

  @Override
  public Lane[] state() throws HiveException {
    return strings(true);
  }

  /** A group without a string is NULL, or else empty. */
  final Lane[] strings(boolean noneIsNull) {
    BytesLane lane = new BytesLane();
    for (int group = 0; group < size; group++) {
      byte[] string = strings[group];
      if (string == null) {
        lane.pad(1, noneIsNull);
      } else {
        lane.add(string, 0, lengths[group]);
      }
    }
    return new Lane[] {lane};
  }

  @Override
  public long bytes() {
    return bytes + (long) BYTES_PER_GROUP * size;
  }

  @Override
  public void clear() {
    Arrays.fill(strings, 0, size, null);
    Arrays.fill(lengths, 0, size, 0);
    size = 0;
    bytes = 0;
  }
}
