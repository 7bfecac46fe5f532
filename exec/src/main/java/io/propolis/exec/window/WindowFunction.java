package io.propolis.exec.window;

import io.propolis.exec.column.Lane;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Computes one function for the batches of a sorted bucket, in their order. */
interface WindowFunction {
  /** Returns a value for each row of the current batch, in lanes that the next call may reuse. */
  Lane[] next(Places places) throws HiveException;
}
