package io.propolis.exec.column;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Works on all lanes of some rows at once. */
public final class Lanes {
  /** Hears which range of rows has been copied into a batch. */
  public interface Batches {
    void accept(int from, int count) throws HiveException;
  }

  /** A batch in which values repeat is cut short at about so many bytes. */
  public static final int BATCH_BYTES = 1 << 22;

  private Lanes() {}

  /** Returns a bound on the bytes of strings in one row. */
  public static long widest(Lane[] lanes) {
    long bytes = 0;
    for (Lane lane : lanes) {
      int longest = 0;
      for (int row = 0; lane instanceof BytesLane && row < lane.size; row++) {
        longest = Math.max(longest, ((BytesLane) lane).length(row));
      }
      bytes += longest;
    }
    return bytes;
  }

  /** Returns how many rows of a width make a batch. It is a power of two. */
  public static int rowsPerBatch(long widest) {
    return Integer.highestOneBit(
        (int) Math.max(1, Math.min(Lane.BATCH, BATCH_BYTES / (widest + 1))));
  }

  /** Returns empty lanes of the same kinds. */
  public static Lane[] siblings(Lane[] lanes) {
    return Arrays.stream(lanes).map(Lane::sibling).toArray(Lane[]::new);
  }

  public static Lane[] concat(Lane[] first, Lane[] second) {
    Lane[] all = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, all, first.length, second.length);
    return all;
  }

  public static Lane[] pick(Lane[] lanes, int[] indexes) {
    Lane[] picked = new Lane[indexes.length];
    Arrays.setAll(picked, i -> lanes[indexes[i]]);
    return picked;
  }

  public static void clear(Lane[] lanes) {
    for (Lane lane : lanes) {
      lane.clear();
    }
  }

  public static long bytes(Lane[] lanes) {
    long bytes = 0;
    for (Lane lane : lanes) {
      bytes += lane.bytes();
    }
    return bytes;
  }

  /** Appends a range of rows of the first lanes of a source. */
  public static void append(Lane[] source, int from, int count, Lane[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i].append(source[i], from, count);
    }
  }

  /** Copies all rows of the first lanes of a source into a batch, one range after another. */
  public static void inBatches(Lane[] lanes, int size, Lane[] batch, Batches sink)
      throws HiveException {
    for (int from = 0; from < size; from += Lane.BATCH) {
      int count = Math.min(Lane.BATCH, size - from);
      clear(batch);
      append(lanes, from, count, batch);
      sink.accept(from, count);
    }
  }

  /** Appends the rows that a range of a list names. */
  public static void gather(Lane[] source, int[] rows, int from, int count, Lane[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i].gather(source[i], rows, from, count);
    }
  }

  /**
   * Hashes a range of rows, into an array from index zero. The result depends on the values and the
   * seed alone, so a retried task sends each row where the first attempt did.
   */
  public static void hash(Lane[] lanes, int from, int count, long seed, long[] hashes) {
    Arrays.fill(hashes, 0, count, mix(seed + 1));
    for (Lane lane : lanes) {
      lane.hash(from, count, hashes);
    }
  }

  /**
   * Lets every bit decide both the high bits, which choose a bucket, and the low ones. Hive's own
   * Murmur3 reads a byte at a time, and took a tenth of a whole grouping by text.
   */
  static long mix(long value) {
    long bits = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 29)) * 0xBF58476D1CE4E5B9L;
    return bits ^ (bits >>> 32);
  }

  /**
   * Lists rows by their classes, and within one in their order.
   *
   * @param ends has a place for each class, and gets the end of its rows in the list
   */
  public static void orderByClass(int[] classes, int count, int first, int[] ends, int[] rows) {
    Arrays.fill(ends, 0);
    for (int i = 0; i < count; i++) {
      ends[classes[i]]++;
    }
    for (int i = 0, start = 0; i < ends.length; i++) {
      int size = ends[i];
      ends[i] = start;
      start += size;
    }
    for (int i = 0; i < count; i++) {
      rows[ends[classes[i]]++] = first + i;
    }
  }
}
