package io.propolis.exec.nested;

import io.propolis.exec.column.Lane;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/**
 * Gives a select that builds arrays or maps only so many rows at a time that those stay small. A
 * call such as {@code split(space(n), ' ')} makes any number of elements from a few bytes.
 */
@SuppressWarnings("serial") // Kryo writes operators, and Java never does.
public final class SliceOperator extends Operator<SliceOperator.Desc> {
  /** The entries that a slice should come to, if its rows are like those of the one before. */
  private static final int ENTRIES = 1 << 15;

  /** What the operator knows. */
  @Explain(
      displayName = "Propolis Slice Operator",
      explainLevels = {Explain.Level.USER, Explain.Level.DEFAULT, Explain.Level.EXTENDED})
  public static final class Desc extends AbstractOperatorDesc {
    /** The scratch columns that the select writes. */
    public int[] written = new int[0];
  }

  private final transient int[] slice = new int[Lane.BATCH];
  private transient int sliceRows = 1;

  /** For Kryo. */
  SliceOperator() {}

  public SliceOperator(CompilationOpContext context, Desc desc) {
    super(context);
    conf = desc;
  }

  @Override
  public void process(Object input, int tag) throws HiveException {
    VectorizedRowBatch batch = (VectorizedRowBatch) input;
    int size = batch.size;
    int[] selected = batch.selected;
    boolean isSelected = batch.selectedInUse;
    for (int done = 0; done < size && !getDone(); ) {
      int rows = Math.min(sliceRows, size - done);
      if (rows < size) {
        for (int i = 0; i < rows; i++) {
          slice[i] = isSelected ? selected[done + i] : done + i;
        }
        batch.selected = slice;
        batch.selectedInUse = true;
        batch.size = rows;
      }
      vectorForward(batch);
      long fitting = (long) ENTRIES * rows / Math.max(1, dropEntries(batch));
      sliceRows = (int) Math.max(1, Math.min(fitting, Math.min(Lane.BATCH, 2 * sliceRows)));
      done += rows;
    }
    batch.selected = selected;
    batch.selectedInUse = isSelected;
    batch.size = size;
  }

  /** Empties the collections that the select has built, and counts their entries. */
  private long dropEntries(VectorizedRowBatch batch) {
    long entries = 0;
    for (int column : conf.written) {
      ColumnVector vector = batch.cols[column];
      if (vector instanceof MultiValuedColumnVector) {
        entries += ((MultiValuedColumnVector) vector).childCount;
        vector.reset();
        vector.init();
      }
    }
    return entries;
  }

  @Override
  public String getName() {
    return "SLICE";
  }

  @Override
  public OperatorType getType() {
    return OperatorType.LATERALVIEWFORWARD;
  }
}
