package io.propolis.exec.operator;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.RowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Turns lanes into what Hive's operators take: batches in a vectorized vertex, and else rows. */
final class Outlet {
  /** Takes a batch, or else one row and its index. */
  interface Target {
    void accept(Object rowOrBatch, int index) throws HiveException;
  }

  private Outlet() {}

  static LaneSink of(OwnDesc desc, Columns columns, Target target) throws HiveException {
    if (desc.outputBatch != null) {
      VectorizedRowBatch batch = desc.outputBatch.createVectorizedRowBatch();
      return (lanes, from, count) -> {
        columns.write(lanes, from, count, batch);
        batch.projectionSize = desc.outputTypes.size();
        target.accept(batch, 0);
      };
    }
    RowBatch rows = new RowBatch(desc.outputTypes);
    return (lanes, from, count) -> {
      columns.write(lanes, from, count, rows.batch);
      for (int i = 0; i < count; i++) {
        target.accept(rows.get(i), i);
      }
    };
  }
}
