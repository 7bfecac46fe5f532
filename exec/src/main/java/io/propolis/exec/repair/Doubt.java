package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** The values of an operand for which Hive's vectorized code may not give what row mode gives. */
public abstract class Doubt {
  /** Takes a position in the vector that is not NULL. */
  abstract boolean holds(ColumnVector values, int position);

  /** Marks the doubtful rows of a batch, and returns whether there is one. */
  boolean mark(ColumnVector values, VectorizedRowBatch batch, boolean[] marks) {
    boolean any = false;
    for (int i = 0; i < batch.size; i++) {
      int row = batch.selectedInUse ? batch.selected[i] : i;
      int position = values.isRepeating ? 0 : row;
      if ((values.noNulls || !values.isNull[position]) && holds(values, position)) {
        marks[row] = true;
        any = true;
      }
    }
    return any;
  }
}
