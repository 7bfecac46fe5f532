package io.propolis.exec.nested;

import io.propolis.exec.column.Lane;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows of a table function beside the rows that they come from, in Hive's order. It keeps
 * one output batch, which refers to the input batch.
 */
final class LateralView {
  /** Takes the output. */
  interface Target {
    /** Returns whether more rows are wanted. */
    boolean accept(VectorizedRowBatch batch) throws HiveException;
  }

  /**
   * Hive's adaptor builds an array anew for each row that passes it to a function, unless its
   * vector repeats. So an input row that carries one gets batches of its own if it gives so many.
   */
  private static final int MANY_ROWS = 16;

  private final LateralViewDesc desc;
  private final Generator generator;
  private final VectorizedRowBatch output;
  private final Target target;
  private final Gather[] carried;
  private final Gather[] generated;
  private final @Nullable ColumnVector[] arguments;
  private final int ownBatchRows;
  private final int[] rows = new int[Lane.BATCH];
  private final int[] positions = new int[Lane.BATCH];
  private int size;
  private boolean isWanted = true;

  LateralView(LateralViewDesc desc, VectorizedRowBatch output, Target target) throws HiveException {
    this.desc = desc;
    this.output = output;
    this.target = target;
    generator = desc.newGenerator();
    carried = gathers(output, 0, desc.carried.length);
    generated = gathers(output, desc.carried.length, desc.outputTypes.size());
    arguments = new ColumnVector[desc.arguments.length];
    boolean isFlat =
        desc.outputTypes.stream()
            .limit(carried.length)
            .allMatch(PrimitiveTypeInfo.class::isInstance);
    ownBatchRows = isFlat ? Lane.BATCH : MANY_ROWS;
  }

  private static Gather[] gathers(VectorizedRowBatch batch, int from, int to) {
    return Arrays.stream(batch.cols, from, to).map(Gather::new).toArray(Gather[]::new);
  }

  /** Passes on all rows for a batch, whose projected columns are the input. */
  void add(VectorizedRowBatch input) throws HiveException {
    for (int i = 0; i < arguments.length; i++) {
      int column = desc.arguments[i];
      arguments[i] = column == LateralViewDesc.NULL ? null : columnOf(input, column);
    }
    generator.start(arguments);
    for (int i = 0; i < input.size && isWanted; i++) {
      add(input, input.selectedInUse ? input.selected[i] : i);
    }
    flush(input);
  }

  private static ColumnVector columnOf(VectorizedRowBatch input, int column) {
    return input.cols[input.projectedColumns[column]];
  }

  private void add(VectorizedRowBatch input, int row) throws HiveException {
    int count = generator.count(row);
    if (count >= ownBatchRows) {
      flush(input);
    }
    int first = count == 0 && desc.isOuter ? Gather.NONE : 0;
    for (int position = first; position < count && isWanted; position++) {
      rows[size] = row;
      positions[size] = position;
      if (++size == Lane.BATCH) {
        flush(input);
      }
    }
    if (count >= ownBatchRows) {
      flush(input);
    }
  }

  private void flush(VectorizedRowBatch input) throws HiveException {
    if (size == 0) {
      return;
    }
    for (int i = 0; i < carried.length; i++) {
      ColumnVector source = columnOf(input, desc.carried[i]);
      boolean repeats = source.isRepeating || rows[0] == rows[size - 1];
      carried[i].clear();
      carried[i].copy(source, rows, repeats ? 1 : size);
      carried[i].target.isRepeating = repeats;
    }
    for (Gather column : generated) {
      column.clear();
    }
    generator.fill(rows, positions, size, generated);
    output.projectionSize = desc.outputTypes.size();
    for (int scratch = output.projectionSize; scratch < output.numCols; scratch++) {
      output.cols[scratch].reset();
      output.cols[scratch].init();
    }
    output.selectedInUse = false;
    output.size = size;
    size = 0;
    isWanted = target.accept(output);
  }
}
