package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Chunks that are asked for one at a time. */
public interface ChunkSource {
  /** Comes after every bucket. */
  int END = Integer.MAX_VALUE;

  /** Moves on to the next chunk and returns its bucket, or {@link #END}. */
  int next() throws HiveException;

  /** Returns the current chunk, which is valid until the next. */
  Buffer chunk();
}
