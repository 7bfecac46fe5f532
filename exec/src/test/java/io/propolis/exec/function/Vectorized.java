package io.propolis.exec.function;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A select list as a task runs it: vectorized, read back by Kryo, on one batch again and again. */
final class Vectorized {
  static final List<String> NAMES = Inputs.COLUMNS.stream().map(Inputs.Column::name).toList();
  static final List<TypeInfo> TYPES =
      Inputs.COLUMNS.stream()
          .map(it -> TypeInfoUtils.getTypeInfoFromTypeString(it.type()))
          .toList();

  /** The rows that shortcuts have left to Hive. */
  static final AtomicLong LEFT = new AtomicLong();

  private final List<ExprNodeDesc> values;
  private final VectorExpression[] expressions;
  private final VectorizedRowBatch batch;
  private final VectorAssignRow assignment = new VectorAssignRow();
  private int shortcuts;
  private boolean isOwn;

  Vectorized(List<ExprNodeDesc> values, HiveConf conf, boolean takesShortcuts)
      throws HiveException {
    this(values, conf, takesShortcuts, context -> context.getVectorExpressions(values));
  }

  /** Builds one value in a way of its own. */
  Vectorized(ExprNodeDesc value, HiveConf conf, Building<VectorExpression> way)
      throws HiveException {
    this(List.of(value), conf, false, context -> new VectorExpression[] {way.build(context)});
    isOwn = true;
  }

  interface Building<T> {
    T build(VectorizationContext context) throws HiveException;
  }

  private Vectorized(
      List<ExprNodeDesc> values,
      HiveConf conf,
      boolean takesShortcuts,
      Building<VectorExpression[]> way)
      throws HiveException {
    this.values = values;
    Shortcuts all = new Shortcuts(conf);
    List<DataTypePhysicalVariation> forms =
        Collections.nCopies(TYPES.size(), DataTypePhysicalVariation.NONE);
    VectorizationContext context =
        new VectorizationContext("test", NAMES, TYPES, forms, conf) {
          @Override
          public VectorExpression getVectorExpression(
              ExprNodeDesc value, VectorExpressionDescriptor.Mode mode) throws HiveException {
            VectorExpression built = super.getVectorExpression(value, mode);
            if (!takesShortcuts
                || !(value instanceof ExprNodeGenericFuncDesc call && all.covers(call))) {
              return built;
            }
            VectorExpression revised = all.revise(this, call, new Counting(built));
            shortcuts += revised instanceof ShortcutExpression ? 1 : 0;
            return revised;
          }
        };
    expressions = shipped(way.build(context));
    VectorExpression.doTransientInit(expressions, conf);
    List<TypeInfo> types = new ArrayList<>(TYPES);
    Arrays.stream(context.getScratchColumnTypeNames())
        .forEach(name -> types.add(TypeInfoUtils.getTypeInfoFromTypeString(name)));
    batch = new VectorizedRowBatch(types.size());
    Arrays.setAll(batch.cols, i -> VectorizedBatchUtil.createColumnVector(types.get(i)));
    assignment.init(Inputs.COLUMNS.stream().map(Inputs.Column::type).toList());
  }

  int shortcuts() {
    return shortcuts;
  }

  private static VectorExpression[] shipped(VectorExpression[] expressions) {
    return SerializationUtilities.deserializeObject(
        SerializationUtilities.serializeObject(expressions), VectorExpression[].class);
  }

  /** Puts up to 512 rows in a batch of some form, and returns the results of each. */
  List<List<String>> evaluate(List<Object[]> rows, Random random) throws HiveException {
    int step = 1 + random.nextInt(2);
    // A reducer's operators may leave the scratch columns as they are.
    boolean resetsAll = random.nextBoolean();
    for (int column = 0; column < batch.numCols; column++) {
      if (resetsAll
          || column < TYPES.size()
          || !(batch.cols[column] instanceof BytesColumnVector)) {
        batch.cols[column].reset();
      }
      batch.cols[column].init();
    }
    for (int column = 0; column < TYPES.size(); column++) {
      int current = column;
      boolean repeats = rows.stream().allMatch(row -> row[current] == rows.get(0)[current]);
      for (int i = 0; i < (repeats ? 1 : rows.size() * step); i++) {
        assignment.assignRowColumn(batch, i, column, rows.get(i / step)[column]);
      }
      batch.cols[column].isRepeating = repeats;
    }
    batch.size = rows.size();
    batch.selectedInUse = step > 1;
    Arrays.setAll(batch.selected, i -> i * step + step - 1);
    for (VectorExpression expression : expressions) {
      expression.evaluate(batch);
      // Hive's datediff marks a NULL without saying that there is one.
      batch.cols[expression.getOutputColumnNum()].noNulls &= isOwn || shortcuts > 0;
    }
    VectorExtractRow extraction = new VectorExtractRow();
    extraction.init(
        values.stream().map(ExprNodeDesc::getTypeInfo).toArray(TypeInfo[]::new),
        Arrays.stream(expressions).mapToInt(VectorExpression::getOutputColumnNum).toArray());
    List<List<String>> results = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Object[] result = new Object[expressions.length];
      extraction.extractRow(batch, i * step + step - 1, result);
      results.add(Arrays.stream(result).map(Calls::show).toList());
    }
    return results;
  }

  /** Stands between a shortcut and Hive's expression. */
  @SuppressWarnings("serial")
  private static final class Counting extends VectorExpression {
    private final VectorExpression hive;

    Counting(VectorExpression hive) {
      super(-1, hive.getOutputColumnNum());
      this.hive = hive;
      childExpressions = hive.getChildExpressions();
      hive.setChildExpressions(null);
      outputTypeInfo = hive.getOutputTypeInfo();
      outputDataTypePhysicalVariation = hive.getOutputDataTypePhysicalVariation();
    }

    @Override
    public void transientInit(Configuration conf) throws HiveException {
      hive.transientInit(conf);
    }

    @Override
    public void evaluate(VectorizedRowBatch rows) throws HiveException {
      evaluateChildren(rows);
      LEFT.addAndGet(rows.size);
      hive.evaluate(rows);
    }

    @Override
    public String vectorExpressionParameters() {
      return "";
    }

    @Override
    public VectorExpressionDescriptor.Descriptor getDescriptor() {
      return hive.getDescriptor();
    }
  }
}
