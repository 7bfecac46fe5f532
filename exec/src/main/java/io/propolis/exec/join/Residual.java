package io.propolis.exec.join;

import io.propolis.exec.column.Lane;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** What a join's condition asks of a pair beside equal keys. */
public interface Residual {
  /** Marks those of some pairs that meet it. They have the join's output columns. */
  void test(Lane[] pairs, int count, boolean[] holds) throws HiveException;
}
