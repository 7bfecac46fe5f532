package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationBufferRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;

/** The vectorized {@code min} or {@code max} of floating point, with NaN as the greatest value. */
public final class NanExtremum extends VectorAggregateExpression {
  private static final long serialVersionUID = 1L;

  /** An object with a double and a flag. */
  private static final int BUFFER_BYTES = 24;

  private final boolean isMax;

  private static final class Best implements AggregationBuffer {
    private static final long serialVersionUID = 1L;

    double value;
    boolean isSet;

    @Override
    public int getVariableSize() {
      return 0;
    }

    @Override
    public void reset() {
      isSet = false;
    }
  }

  /** Hive's operator calls this by reflection. */
  public NanExtremum(VectorAggregationDesc function) {
    super(function);
    isMax = function.getAggregationName().equalsIgnoreCase("max");
  }

  @Override
  public void aggregateInput(AggregationBuffer buffer, VectorizedRowBatch batch)
      throws HiveException {
    DoubleColumnVector input = evaluate(batch);
    int size = input.isRepeating ? Math.min(1, batch.size) : batch.size;
    boolean selects = batch.selectedInUse && !input.isRepeating;
    for (int i = 0; i < size; i++) {
      int row = selects ? batch.selected[i] : i;
      if (input.noNulls || !input.isNull[row]) {
        add((Best) buffer, input.vector[row]);
      }
    }
  }

  @Override
  public void aggregateInputSelection(
      VectorAggregationBufferRow[] groups, int aggregate, VectorizedRowBatch batch)
      throws HiveException {
    DoubleColumnVector input = evaluate(batch);
    for (int i = 0; i < batch.size; i++) {
      int row = input.isRepeating ? 0 : batch.selectedInUse ? batch.selected[i] : i;
      if (input.noNulls || !input.isNull[row]) {
        add((Best) groups[i].getAggregationBuffer(aggregate), input.vector[row]);
      }
    }
  }

  private DoubleColumnVector evaluate(VectorizedRowBatch batch) throws HiveException {
    if (batch.size > 0) {
      inputExpression.evaluate(batch);
    }
    return (DoubleColumnVector) batch.cols[inputExpression.getOutputColumnNum()];
  }

  private void add(Best best, double value) {
    if (!best.isSet) {
      best.isSet = true;
      best.value = value;
    } else if (!(isMax ? value <= best.value : value >= best.value)) {
      improve(best, value);
    }
  }

  /** Takes a better value, or one of which either side is NaN. Hive's would keep the old one. */
  private void improve(Best best, double value) {
    if (Double.isNaN(isMax ? best.value : value)) {
      return;
    }
    if (Double.isNaN(isMax ? value : best.value)) {
      Corrections.count("RepairNanExtremum", 1);
    }
    best.value = value;
  }

  @Override
  public void assignRowColumn(
      VectorizedRowBatch batch, int row, int column, AggregationBuffer buffer) {
    Best best = (Best) buffer;
    DoubleColumnVector output = (DoubleColumnVector) batch.cols[column];
    output.vector[row] = best.value;
    output.isNull[row] = !best.isSet;
    output.noNulls &= best.isSet;
  }

  @Override
  public AggregationBuffer getNewAggregationBuffer() {
    return new Best();
  }

  @Override
  public void reset(AggregationBuffer buffer) {
    buffer.reset();
  }

  @Override
  public long getAggregationBufferFixedSize() {
    return BUFFER_BYTES;
  }

  @Override
  public boolean matches(
      String name,
      ColumnVector.Type input,
      ColumnVector.Type output,
      GenericUDAFEvaluator.Mode step) {
    return name.matches("min|max") && input == ColumnVector.Type.DOUBLE && output == input;
  }
}
