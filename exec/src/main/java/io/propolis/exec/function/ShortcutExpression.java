package io.propolis.exec.function;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the expression that Hive's vectorizer has built for a call, and keeps it for the
 * rows that the call's {@link Shortcut} leaves. So malformed input gives what it gave, errors too.
 */
@SuppressWarnings("serial") // Kryo writes expressions, and Java never does.
public final class ShortcutExpression extends VectorExpression {
  private final ExprNodeGenericFuncDesc call;
  private VectorExpression original;
  private final JsonDocuments documents;

  private transient @Nullable Run run;

  /**
   * Takes the place, and the children, of Hive's expression.
   *
   * @param columns where the batch has each operand that is no constant
   */
  ShortcutExpression(
      ExprNodeGenericFuncDesc call,
      int[] columns,
      VectorExpression original,
      JsonDocuments documents) {
    super(columns, original.getOutputColumnNum());
    this.call = call;
    this.original = original;
    this.documents = documents;
    childExpressions = original.getChildExpressions();
    original.setChildExpressions(null);
    inputTypeInfos = original.getInputTypeInfos();
    inputDataTypePhysicalVariations = original.getInputDataTypePhysicalVariations();
    outputTypeInfo = original.getOutputTypeInfo();
    outputDataTypePhysicalVariation = original.getOutputDataTypePhysicalVariation();
  }

  /** Puts another expression around Hive's, for the rows that the shortcut leaves. */
  public void reviseOriginal(UnaryOperator<VectorExpression> reviser) {
    original = reviser.apply(original);
  }

  /** Makes the shortcut anew, since a task's time zone and locale may not be the server's. */
  @Override
  public void transientInit(Configuration conf) throws HiveException {
    Call operands = new Call(Shortcuts.operandsOf(call, inputColumnNum), conf, documents);
    Shortcut shortcut = Shortcuts.of(call, operands);
    run = shortcut == null ? null : new Run(shortcut, operands.operands);
  }

  @Override
  protected Collection<VectorExpression> getChildExpressionsForTransientInit() {
    List<VectorExpression> all = new ArrayList<>(super.getChildExpressionsForTransientInit());
    all.add(original);
    return all;
  }

  @Override
  public void init(Configuration conf) {
    super.init(conf);
    original.init(conf);
  }

  /** Hive would rebuild this expression by a constructor. Its adaptor reads both forms. */
  @Override
  public boolean shouldConvertDecimal64ToDecimal() {
    return false;
  }

  @Override
  public void evaluate(VectorizedRowBatch batch) throws HiveException {
    evaluateChildren(batch);
    if (run == null || batch.size == 0) {
      original.evaluate(batch);
    } else {
      run.evaluate(batch);
    }
  }

  @Override
  public String vectorExpressionParameters() {
    return call.getExprString() + ", or else " + original.getClass().getSimpleName();
  }

  @Override
  public VectorExpressionDescriptor.Descriptor getDescriptor() {
    return new VectorExpressionDescriptor.Builder().build();
  }

  /** The state of one task. */
  private final class Run {
    private final Shortcut shortcut;
    private final Operand[] operands;
    private final Operand[] narrowIntegers;
    private int[] left = {};
    private @Nullable ColumnVector spare;

    Run(Shortcut shortcut, List<Operand> all) {
      this.shortcut = shortcut;
      operands = all.toArray(new Operand[0]);
      narrowIntegers =
          all.stream()
              .filter(it -> it.is(Kind.INTEGER) && !it.isFixed() && it.bits() < Long.SIZE)
              .toArray(Operand[]::new);
    }

    void evaluate(VectorizedRowBatch batch) throws HiveException {
      boolean repeats = true;
      boolean checksNulls = false;
      for (Operand operand : operands) {
        operand.bind(batch);
        repeats &= operand.isRepeating();
        checksNulls |= operand.mayBeNull() && !(shortcut instanceof Shortcut.OfNulls);
      }
      ColumnVector output = batch.cols[outputColumnNum];
      Result result = new Result(output);
      if (left.length < output.isNull.length) {
        left = new int[output.isNull.length];
      }
      int count = 0;
      for (int i = 0; i < (repeats ? 1 : batch.size); i++) {
        int row = batch.selectedInUse && !repeats ? batch.selected[i] : i;
        output.isNull[row] = false;
        if (checksNulls && hasNull(row)) {
          result.setNull(row);
        } else if (hasExcessBits(row) || !shortcut.compute(row, result)) {
          left[count++] = row;
        }
      }
      if (count > 0) {
        leaveToHive(batch, count);
      }
      output.isRepeating = repeats;
    }

    private boolean hasNull(int row) {
      for (Operand operand : operands) {
        if (operand.isNull(row)) {
          return true;
        }
      }
      return false;
    }

    /** A vectorized INT keeps 64 bits after an overflow, which only some of Hive's code cuts. */
    private boolean hasExcessBits(int row) {
      for (Operand operand : narrowIntegers) {
        int excess = Long.SIZE - operand.bits();
        long value = operand.number(row);
        if (((value << excess) >> excess) != value && !operand.isNull(row)) {
          return true;
        }
      }
      return false;
    }

    /** Hive's expression clears its output, and so gets a vector of its own. */
    private void leaveToHive(VectorizedRowBatch batch, int count) throws HiveException {
      if (spare == null) {
        spare = VectorizedBatchUtil.createColumnVector(call.getTypeInfo());
      }
      spare.reset();
      spare.ensureSize(left.length, false);
      spare.init();
      VectorizedRowBatch rest = new VectorizedRowBatch(batch.numCols, 0);
      rest.cols = batch.cols.clone();
      rest.cols[outputColumnNum] = spare;
      rest.selected = left;
      rest.selectedInUse = true;
      rest.size = count;
      original.evaluate(rest);
      // Hive's datediff marks a NULL without saying that there is one.
      spare.noNulls = false;
      for (int i = 0; i < count; i++) {
        batch.cols[outputColumnNum].setElement(left[i], left[i], spare);
      }
    }
  }
}
