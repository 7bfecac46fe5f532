package io.propolis.exec.repair;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Has {@code VectorUDFAdaptor} call a random function for each row. If all operands are the same
 * throughout a batch, it would call it once, and give every row that result.
 */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
public final class CallForEachRow extends OwnExpression {
  /**
   * Takes an adaptor that reads only columns.
   *
   * @param columns those columns, of which there is at least one
   */
  public CallForEachRow(String repair, int[] columns, VectorExpression adaptor) {
    super(repair, columns, adaptor.getOutputColumnNum(), adaptor.getOutputTypeInfo());
    childExpressions = new VectorExpression[] {adaptor};
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) throws HiveException {
    int last = childExpressions.length - 1;
    for (int i = 0; i < last; i++) {
      childExpressions[i].evaluate(batch);
    }
    ColumnVector first = batch.cols[inputColumnNum[0]];
    if (batch.size < 2
        || !Arrays.stream(inputColumnNum).allMatch(it -> batch.cols[it].isRepeating)) {
      childExpressions[last].evaluate(batch);
      return;
    }
    ColumnVector spread = VectorizedBatchUtil.makeLikeColumnVector(first);
    spread.ensureSize(first.isNull.length, false);
    spread.init();
    for (int i = 0; i < batch.size; i++) {
      spread.setElement(rowAt(batch, i), 0, first);
    }
    batch.cols[inputColumnNum[0]] = spread;
    try {
      childExpressions[last].evaluate(batch);
    } finally {
      batch.cols[inputColumnNum[0]] = first;
    }
    Corrections.count(repair, batch.size - 1);
  }

  @Override
  public String vectorExpressionParameters() {
    return repair;
  }
}
