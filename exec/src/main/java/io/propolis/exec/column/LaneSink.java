package io.propolis.exec.column;

import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Takes a range of up to a batch of rows, which are valid only during the call. */
public interface LaneSink {
  void accept(Lane[] lanes, int from, int count) throws HiveException;
}
