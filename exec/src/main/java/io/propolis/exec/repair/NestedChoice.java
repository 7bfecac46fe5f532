package io.propolis.exec.repair;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * An IF or CASE whose result is an array, a map or a struct. Each condition and each branch is
 * computed only for the rows that reach it.
 *
 * <p>When a whole batch takes one branch, Hive's own code fails on structs. For the others it lets
 * the result share the branch's elements, and the next batch then writes over that branch.
 */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
public final class NestedChoice extends OwnExpression {
  /** Whether Hive's result would share a branch's elements by now. */
  private transient boolean wouldShare;

  /** Takes each condition before its value, and last the value for all other rows. */
  public NestedChoice(String repair, VectorExpression[] parts, TypeInfo type, int output) {
    super(repair, new int[0], output, type);
    childExpressions = parts;
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) throws HiveException {
    int size = batch.size;
    if (size == 0) {
      return;
    }
    ColumnVector output = batch.cols[outputColumnNum];
    output.reset();
    output.init();
    VectorizedRowBatch open = viewOf(batch);
    for (int i = 0; i < size; i++) {
      open.selected[open.size++] = rowAt(batch, i);
    }
    boolean isWhole = false;
    for (int part = 0; open.size > 0 && part < childExpressions.length; part += 2) {
      boolean isElse = part == childExpressions.length - 1;
      VectorizedRowBatch taken = isElse ? open : take(open, childExpressions[part]);
      if (taken.size > 0) {
        VectorExpression value = childExpressions[isElse ? part : part + 1];
        copy(taken, value, output);
        isWhole = taken.size == size && !batch.cols[value.getOutputColumnNum()].isRepeating;
      }
    }
    boolean wouldFail = isWhole && output instanceof StructColumnVector;
    boolean shares = isWhole && !batch.selectedInUse && output.noNulls;
    Corrections.count(repair, wouldFail || (wouldShare && !shares) ? size : 0);
    wouldShare |= shares;
  }

  /** Returns the same columns without any row. */
  private static VectorizedRowBatch viewOf(VectorizedRowBatch batch) {
    VectorizedRowBatch view = new VectorizedRowBatch(0, batch.selected.length);
    view.cols = batch.cols;
    view.numCols = batch.numCols;
    view.selectedInUse = true;
    view.size = 0;
    return view;
  }

  /** Removes the rows for which a condition is true, and returns them. */
  private static VectorizedRowBatch take(VectorizedRowBatch open, VectorExpression condition)
      throws HiveException {
    condition.evaluate(open);
    LongColumnVector truths = (LongColumnVector) open.cols[condition.getOutputColumnNum()];
    VectorizedRowBatch taken = viewOf(open);
    int size = open.size;
    open.size = 0;
    for (int i = 0; i < size; i++) {
      int row = open.selected[i];
      int at = truths.isRepeating ? 0 : row;
      VectorizedRowBatch to =
          (truths.noNulls || !truths.isNull[at]) && truths.vector[at] == 1 ? taken : open;
      to.selected[to.size++] = row;
    }
    return taken;
  }

  private static void copy(VectorizedRowBatch rows, VectorExpression value, ColumnVector output)
      throws HiveException {
    value.evaluate(rows);
    ColumnVector values = rows.cols[value.getOutputColumnNum()];
    for (int i = 0; i < rows.size; i++) {
      output.setElement(rows.selected[i], rows.selected[i], values);
    }
  }

  @Override
  public String vectorExpressionParameters() {
    return repair;
  }
}
