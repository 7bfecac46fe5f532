package io.propolis.exec.repair;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationBufferRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IdentityExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression.AggregationBuffer;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;

class NanExtremumTest {
  private static final double[] VALUES = {Double.NaN, Double.NEGATIVE_INFINITY, -1, 0, 2.5};

  private final Random random = new Random(1);

  @Test
  void ordersAsJavasDoubleDoesInEveryKindOfBatch() throws HiveException {
    for (int trial = 0; trial < 2000; trial++) {
      boolean isMax = random.nextBoolean();
      NanExtremum function = function(isMax ? "max" : "min");
      AggregationBuffer buffer = function.getNewAggregationBuffer();
      List<Double> seen = new ArrayList<>();
      for (int batches = random.nextInt(3); batches > 0; batches--) {
        VectorizedRowBatch batch = batch(seen);
        if (random.nextBoolean()) {
          function.aggregateInput(buffer, batch);
        } else {
          VectorAggregationBufferRow group =
              new VectorAggregationBufferRow(new AggregationBuffer[] {buffer});
          function.aggregateInputSelection(
              Collections.nCopies(batch.size, group).toArray(new VectorAggregationBufferRow[0]),
              0,
              batch);
        }
      }
      VectorizedRowBatch result = batch(new ArrayList<>());
      function.assignRowColumn(result, 1, 0, buffer);
      DoubleColumnVector column = (DoubleColumnVector) result.cols[0];
      assertThat(!column.noNulls && column.isNull[1]).isEqualTo(seen.isEmpty());
      if (!seen.isEmpty()) {
        double right = isMax ? Collections.max(seen) : Collections.min(seen);
        assertThat(Double.compare(column.vector[1], right)).isZero();
      }
    }
    assertThat(Corrections.takeFetched()).containsKey("RepairNanExtremum");
  }

  private static NanExtremum function(String name) {
    IdentityExpression input = new IdentityExpression(0);
    input.setOutputTypeInfo(TypeInfoFactory.doubleTypeInfo);
    return new NanExtremum(
        new VectorAggregationDesc.VectorAggregationDescBuilder()
            .aggregationName(name)
            .inputExpression(input)
            .build());
  }

  /** Also lists the values that the batch stands for. */
  private VectorizedRowBatch batch(List<Double> seen) {
    DoubleColumnVector column = new DoubleColumnVector();
    column.isRepeating = random.nextInt(4) == 0;
    column.noNulls = random.nextBoolean();
    VectorizedRowBatch batch = new VectorizedRowBatch(1);
    batch.cols[0] = column;
    batch.size = random.nextInt(4);
    batch.selectedInUse = random.nextBoolean();
    for (int row = 0; row < 8; row++) {
      column.vector[row] = VALUES[random.nextInt(VALUES.length)];
      column.isNull[row] = random.nextInt(3) == 0;
      batch.selected[row] = 2 * row + 1;
    }
    IntStream.range(0, batch.size)
        .map(i -> column.isRepeating ? 0 : batch.selectedInUse ? batch.selected[i] : i)
        .filter(row -> column.noNulls || !column.isNull[row])
        .forEach(row -> seen.add(column.vector[row]));
    return batch;
  }
}
