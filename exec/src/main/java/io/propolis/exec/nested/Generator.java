package io.propolis.exec.nested;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** A table function on vectors. */
interface Generator {
  /** Takes the arguments of the next input batch. A NULL that is written out has no vector. */
  void start(@Nullable ColumnVector[] arguments);

  /** Counts the rows that the function gives for a row of that batch. */
  int count(int row);

  /**
   * Computes the function's columns for one output batch.
   *
   * @param rows the input row of each output row
   * @param positions its number among those of that input row, or {@link Gather#NONE} for the row
   *     of NULLs that OUTER adds
   */
  void fill(int[] rows, int[] positions, int size, Gather[] columns) throws HiveException;
}
