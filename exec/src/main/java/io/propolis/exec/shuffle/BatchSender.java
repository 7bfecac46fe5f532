package io.propolis.exec.shuffle;

import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Turns batches into chunks. */
public interface BatchSender {
  /** Takes a batch's projected columns. */
  void add(VectorizedRowBatch batch) throws HiveException;

  /** Sends all that it holds. */
  void flush() throws HiveException;

  /** Hears that no batch follows. */
  void finish() throws HiveException;
}
