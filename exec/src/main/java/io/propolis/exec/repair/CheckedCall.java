package io.propolis.exec.repair;

import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.io.BooleanWritable;
import org.jspecify.annotations.Nullable;

/**
 * Runs Hive's vectorized code for a call, and computes the doubtful rows once more by the row-mode
 * function. A batch without one costs a look at each operand that has a {@link Doubt}.
 *
 * <p>Its children are the computed operands, and last Hive's expression, which reads only columns.
 * If that fails on a batch with doubtful rows, row mode computes them all. Where only row mode
 * fails, Hive's result stays, so that no statement fails which ran before.
 */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
public final class CheckedCall extends OwnExpression {
  private final ExprNodeGenericFuncDesc call;
  private final @Nullable Doubt @Nullable [] doubts;
  private transient @Nullable Run run;

  /**
   * Takes the place of Hive's expression, in a select list or in a filter.
   *
   * @param call what row mode is to compute, of columns and constants
   * @param columns where the batch has those columns
   * @param doubts what is doubted of each column; null if every row is doubtful
   */
  public CheckedCall(
      String repair,
      ExprNodeGenericFuncDesc call,
      int[] columns,
      @Nullable Doubt @Nullable [] doubts,
      VectorExpression original) {
    super(repair, columns, original.getOutputColumnNum(), call.getTypeInfo());
    this.call = call;
    this.doubts = doubts;
    childExpressions = new VectorExpression[] {original};
  }

  @Override
  public void transientInit(Configuration conf) throws HiveException {
    run = new Run(conf);
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) throws HiveException {
    int last = childExpressions.length - 1;
    for (int i = 0; i < last; i++) {
      childExpressions[i].evaluate(batch);
    }
    if (batch.size > 0) {
      Objects.requireNonNull(run).evaluate(batch, childExpressions[last]);
    }
  }

  @Override
  public String vectorExpressionParameters() {
    return repair;
  }

  /** The state of one task. */
  private final class Run {
    private final Configuration conf;
    private final VectorAssignRow assignment = new VectorAssignRow();
    private @Nullable RowModeCall rowMode;
    private boolean[] doubtful = {};
    private int[] rows = {};
    private boolean hasFailed;

    Run(Configuration conf) throws HiveException {
      this.conf = conf;
      assignment.init(outputTypeInfo, outputColumnNum);
    }

    void evaluate(VectorizedRowBatch batch, VectorExpression original) throws HiveException {
      if (!mark(batch)) {
        original.evaluate(batch);
        return;
      }
      if (rowMode == null) {
        rowMode = new RowModeCall(call, inputColumnNum, conf);
      }
      int size = batch.size;
      for (int i = 0; i < size; i++) {
        rows[i] = rowAt(batch, i);
      }
      hasFailed = false;
      try {
        original.evaluate(batch);
      } catch (HiveException | RuntimeException e) {
        hasFailed = true;
      }
      int corrected =
          outputColumnNum < 0 ? filter(batch, size, rowMode) : project(batch, size, rowMode);
      Corrections.count(repair, hasFailed ? 1 : corrected);
      Arrays.fill(doubtful, false);
    }

    private boolean mark(VectorizedRowBatch batch) {
      int length = Math.max(batch.selected.length, batch.size);
      if (batch.selectedInUse) {
        length = Math.max(length, batch.selected[batch.size - 1] + 1);
      }
      if (doubtful.length < length) {
        doubtful = new boolean[Math.max(length, VectorizedRowBatch.DEFAULT_SIZE)];
        rows = new int[doubtful.length];
      }
      if (doubts == null) {
        Arrays.fill(doubtful, true);
        return true;
      }
      boolean any = false;
      for (int i = 0; i < doubts.length; i++) {
        Doubt doubt = doubts[i];
        any |= doubt != null && doubt.mark(batch.cols[inputColumnNum[i]], batch, doubtful);
      }
      return any;
    }

    private int filter(VectorizedRowBatch batch, int size, RowModeCall function)
        throws HiveException {
      boolean[] passed = new boolean[doubtful.length];
      for (int i = 0; !hasFailed && i < batch.size; i++) {
        passed[rowAt(batch, i)] = true;
      }
      int corrected = 0;
      batch.size = 0;
      batch.selectedInUse = true;
      for (int i = 0; i < size; i++) {
        int row = rows[i];
        Object right = compute(batch, row, function);
        boolean passes = right == Kept.AS_IT_IS ? passed[row] : isTrue(right);
        corrected += passes == passed[row] ? 0 : 1;
        if (passes) {
          batch.selected[batch.size++] = row;
        }
      }
      return corrected;
    }

    private boolean isTrue(@Nullable Object value) {
      return value != null && ((BooleanWritable) value).get();
    }

    private int project(VectorizedRowBatch batch, int size, RowModeCall function)
        throws HiveException {
      ColumnVector output = batch.cols[outputColumnNum];
      if (hasFailed) {
        output.reset();
        output.init();
      } else {
        output.flatten(true, rows, size);
      }
      int corrected = 0;
      for (int i = 0; i < size; i++) {
        Object right = compute(batch, rows[i], function);
        if (right != Kept.AS_IT_IS) {
          Object before = hasFailed ? null : valueAt(output, rows[i]);
          assignment.assignRowColumn(batch, rows[i], 0, right);
          corrected += Objects.equals(before, valueAt(output, rows[i])) ? 0 : 1;
        }
      }
      return corrected;
    }

    private @Nullable Object compute(VectorizedRowBatch batch, int row, RowModeCall function)
        throws HiveException {
      if (hasFailed) {
        return function.compute(batch, row);
      }
      if (!doubtful[row] || function.hasExcessBits(batch, row)) {
        return Kept.AS_IT_IS;
      }
      try {
        return function.compute(batch, row);
      } catch (HiveException | RuntimeException e) {
        return Kept.AS_IT_IS;
      }
    }
  }

  private enum Kept {
    AS_IT_IS
  }

  /** Returns what is equal for equal values. Hive's {@code substr} can give a negative length. */
  private static @Nullable Object valueAt(ColumnVector values, int row) {
    if (!values.noNulls && values.isNull[row]) {
      return null;
    }
    if (values instanceof LongColumnVector) {
      return ((LongColumnVector) values).vector[row];
    }
    if (values instanceof BytesColumnVector) {
      BytesColumnVector texts = (BytesColumnVector) values;
      int end = texts.start[row] + texts.length[row];
      if (texts.length[row] < 0 || (texts.vector[row] != null && end > texts.vector[row].length)) {
        return end;
      }
    }
    StringBuilder text = new StringBuilder();
    values.stringifyValue(text, row);
    return text.toString();
  }
}
