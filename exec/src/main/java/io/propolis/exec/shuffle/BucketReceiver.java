package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Turns the chunks of a shuffle into rows. */
public interface BucketReceiver {
  /** Takes a chunk. Those of one bucket come together. */
  void add(int bucket, Buffer chunk) throws HiveException;

  /** Hears that no chunk follows. */
  void finish() throws HiveException;

  /** Counts the times that it has written to files. */
  long spills();

  /** Deletes any files that are left. */
  void close() throws HiveException;
}
