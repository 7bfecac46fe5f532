package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import java.util.OptionalLong;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Cuts rows into chunks by the hash of some of their lanes. A bucket's rows keep their order. */
public final class Partitioner {
  /** So many rows fit a core's cache while they are picked apart. */
  private static final int MIN_SLICE = 1 << 16;

  private static final int MAX_SLICE = 1 << 19;

  /** With fewer, a chunk's way through Tez costs more than its rows. */
  private static final int ROWS_PER_CHUNK = 256;

  private final int[] ends;

  /** None if a lane holds the buckets themselves. */
  private final OptionalLong seed;

  private final Chunk.Sink sink;
  private final Buffer chunk = new Buffer();
  private final long[] hashes = new long[Lane.BATCH];
  private int[] buckets = new int[0];
  private int[] order = new int[0];

  /** Rows that one seed has sent to a bucket are spread again by another. */
  public Partitioner(int bucketCount, long seed, Chunk.Sink sink) {
    this(bucketCount, OptionalLong.of(seed), sink);
  }

  /** Returns one that takes a row's bucket from a lane, in place of a hash. */
  public static Partitioner byNumber(int bucketCount, Chunk.Sink sink) {
    return new Partitioner(bucketCount, OptionalLong.empty(), sink);
  }

  private Partitioner(int bucketCount, OptionalLong seed, Chunk.Sink sink) {
    ends = new int[bucketCount];
    this.seed = seed;
    this.sink = sink;
  }

  /** Returns how many rows are worth collecting for one call of {@link #write}. */
  public int slice() {
    return (int) Math.min(MAX_SLICE, Math.max(MIN_SLICE, (long) ends.length * ROWS_PER_CHUNK));
  }

  /** Sends all rows of some lanes, under a tag. */
  public void write(int tag, Lane[] lanes, int rows, Lane[] hashed) throws HiveException {
    Lane[] picked = Lanes.siblings(lanes);
    for (int from = 0; from < rows; from += slice()) {
      sort(hashed, from, Math.min(slice(), rows - from));
      for (int bucket = 0, start = 0; bucket < ends.length; bucket++) {
        while (start < ends[bucket]) {
          int count = Math.min(Lane.BATCH, ends[bucket] - start);
          Lanes.clear(picked);
          Lanes.gather(lanes, order, start, count, picked);
          Chunk.write(tag, picked, count, chunk);
          sink.accept(bucket, chunk, count);
          start += count;
        }
      }
    }
  }

  private void sort(Lane[] hashed, int from, int count) {
    if (order.length < count) {
      buckets = new int[count];
      order = new int[count];
    }
    if (seed.isPresent()) {
      hash(hashed, from, count, seed.getAsLong());
    } else {
      long[] numbers = ((LongLane) hashed[0]).values;
      for (int i = 0; i < count; i++) {
        buckets[i] = (int) numbers[from + i];
      }
    }
    Lanes.orderByClass(buckets, count, from, ends, order);
  }

  private void hash(Lane[] hashed, int from, int count, long start) {
    long bucketCount = ends.length;
    for (int done = 0; done < count; done += Lane.BATCH) {
      int size = Math.min(Lane.BATCH, count - done);
      Lanes.hash(hashed, from + done, size, start, hashes);
      for (int i = 0; i < size; i++) {
        buckets[done + i] = (int) (((hashes[i] >>> Integer.SIZE) * bucketCount) >>> Integer.SIZE);
      }
    }
  }
}
