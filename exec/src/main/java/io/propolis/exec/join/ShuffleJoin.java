package io.propolis.exec.join;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.shuffle.ChunkSource;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * A join after the shuffle, a bucket at a time. It is given the chunks of one input, and asks for
 * those of the other only as far as needed to see which of the two has fewer rows in the bucket.
 */
public final class ShuffleJoin implements BucketReceiver {
  /** Hears of each bucket's end. */
  public interface Listener {
    void endBucket() throws HiveException;
  }

  private static final int NONE = -1;

  private final SpillingJoin join;
  private final int given;
  private final ChunkSource asked;
  private final @Nullable Listener listener;
  private int bucket = NONE;
  private int askedBucket = NONE;

  /** The given rows of the bucket, less those of the other input. */
  private long lead;

  private boolean hasAskedEnded;

  /** Its tables hold at most so many bytes, and one chunk more. */
  public ShuffleJoin(JoinTask task, int given, ChunkSource asked, @Nullable Listener listener) {
    join = task.newJoin();
    this.given = given;
    this.asked = asked;
    this.listener = listener;
  }

  /** Returns the bucket whose rows it is returning. */
  public int bucket() {
    return bucket;
  }

  /** Takes a chunk of the given side. The buckets of both sides come in ascending order. */
  @Override
  public void add(int chunkBucket, Buffer chunk) throws HiveException {
    if (chunkBucket != bucket) {
      advanceTo(chunkBucket);
    }
    lead += join.add(given, chunk);
    while (lead >= 0 && askedBucket == bucket) {
      ask();
    }
    if (askedBucket != bucket && !hasAskedEnded) {
      hasAskedEnded = true;
      join.end(1 - given);
    }
  }

  private void ask() throws HiveException {
    lead -= join.add(1 - given, asked.chunk());
    askedBucket = asked.next();
  }

  private void advanceTo(int next) throws HiveException {
    if (askedBucket == NONE) {
      askedBucket = asked.next();
    }
    if (bucket != NONE) {
      finishBucket();
    }
    while (askedBucket < next) {
      bucket = askedBucket;
      finishBucket();
    }
    bucket = next;
  }

  private void finishBucket() throws HiveException {
    if (!hasAskedEnded) {
      join.end(given);
      while (askedBucket == bucket) {
        ask();
      }
    }
    join.finish();
    hasAskedEnded = false;
    lead = 0;
    if (listener != null) {
      join.matcher.output.flush();
      listener.endBucket();
    }
  }

  @Override
  public void finish() throws HiveException {
    advanceTo(ChunkSource.END);
    join.matcher.output.flush();
  }

  @Override
  public long spills() {
    return join.spills();
  }

  @Override
  public void close() {
    join.close();
  }
}
