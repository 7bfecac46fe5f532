package io.propolis.cli.conformance;

import io.propolis.exec.function.Shortcuts;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorFilterDesc;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * One expression as Hive vectorizes it, with a batch that is used again and again, as in a task.
 * Results are read from the vectors as they are, since the next function gets them so: an INT may
 * hold more than 32 bits there, and a FLOAT more digits.
 */
final class VectorMode {
  private final List<VectorExpression> steps = new ArrayList<>();
  private final VectorizedRowBatch batch;
  private final VectorAssignRow operands = new VectorAssignRow();
  private final int operandCount;

  /** The column of the result, or -1 for a filter. */
  private final int output;

  private VectorMode(
      ExprNodeDesc expression, List<EdgeType> columns, Use use, boolean longs, HiveConf conf)
      throws HiveException {
    operandCount = columns.size();
    List<TypeInfo> types = new ArrayList<>(columns.stream().map(RowMode::typeOf).toList());
    List<DataTypePhysicalVariation> forms = new ArrayList<>();
    types.forEach(
        type ->
            forms.add(
                longs && fitsLong(type)
                    ? DataTypePhysicalVariation.DECIMAL_64
                    : DataTypePhysicalVariation.NONE));
    List<String> names = IntStream.range(0, operandCount).mapToObj(i -> "c" + i).toList();
    VectorizationContext context =
        new VectorizationContext(
            "conformance", names, List.copyOf(types), List.copyOf(forms), conf);
    output = use == Use.FILTER ? filter(expression, context) : select(expression, context);
    if (use == Use.SHORTCUT) {
      steps.set(
          0,
          new Shortcuts(conf).revise(context, (ExprNodeGenericFuncDesc) expression, steps.get(0)));
    }
    Arrays.stream(context.getScratchColumnTypeNames())
        .forEach(name -> types.add(TypeInfoUtils.getTypeInfoFromTypeString(name)));
    forms.addAll(Arrays.asList(context.getScratchDataTypePhysicalVariations()));
    batch = new VectorizedRowBatch(types.size());
    Arrays.setAll(
        batch.cols, i -> VectorizedBatchUtil.createColumnVector(types.get(i), forms.get(i)));
    operands.init(columns.stream().map(EdgeType::sql).toList());
  }

  /** Hive has other classes for a condition in a filter than in a select list. */
  enum Use {
    SELECT,
    FILTER,
    /** In a select list, behind a shortcut of Propolis's. */
    SHORTCUT
  }

  /**
   * Returns nothing if Hive would run the vertex in row mode.
   *
   * @param longs whether short decimals come as longs, as from ORC and text files
   */
  static Optional<VectorMode> of(
      ExprNodeDesc expression, List<EdgeType> columns, Use use, boolean longs, HiveConf conf) {
    try {
      return Optional.of(new VectorMode(expression.clone(), columns, use, longs, conf));
    } catch (HiveException | RuntimeException e) {
      return Optional.empty();
    }
  }

  static boolean hasTypesFor(ExprNodeDesc expression) {
    return !expression.getTypeString().contains("<>")
        && Vectorizer.validateDataType(
            expression.getTypeString(), VectorExpressionDescriptor.Mode.FILTER, true)
        && (expression.getChildren() == null
            || expression.getChildren().stream().allMatch(VectorMode::hasTypesFor));
  }

  static boolean fitsLong(TypeInfo type) {
    return type instanceof DecimalTypeInfo decimal
        && HiveDecimalWritable.isPrecisionDecimal64(decimal.precision());
  }

  private int filter(ExprNodeDesc condition, VectorizationContext context) throws HiveException {
    VectorFilterDesc filter = new VectorFilterDesc();
    Vectorizer.vectorizeFilterOperator(
        OperatorFactory.get(new CompilationOpContext(), new FilterDesc(condition, false)),
        context,
        filter);
    steps.add(filter.getPredicateExpression());
    return -1;
  }

  private int select(ExprNodeDesc value, VectorizationContext context) throws HiveException {
    VectorSelectDesc select = new VectorSelectDesc();
    Vectorizer.vectorizeSelectOperator(
        OperatorFactory.get(
            new CompilationOpContext(), new SelectDesc(List.of(value), List.of("value"))),
        context,
        select);
    steps.addAll(Arrays.asList(select.getSelectExpressions()));
    return select.getProjectedOutputColumns()[0];
  }

  /** Returns whether Hive calls the row-mode function for each row of the batch. */
  boolean usesAdaptor() {
    return steps.size() == 1 && steps.get(0) instanceof VectorUDFAdaptor;
  }

  void initialize(HiveConf conf) throws HiveException {
    VectorExpression.doTransientInit(steps.toArray(VectorExpression[]::new), conf);
  }

  /**
   * Computes one batch, and returns each row's result as text: for a filter, true or false.
   *
   * @param spaced puts the rows at every other place, as a filter below would leave them
   */
  List<String> evaluate(List<List<@Nullable Object>> rows, boolean spaced) throws HiveException {
    int step = spaced ? 2 : 1;
    batch.reset();
    for (int column = 0; column < operandCount; column++) {
      int current = column;
      boolean repeats = rows.stream().allMatch(row -> row.get(current) == rows.get(0).get(current));
      for (int i = 0; i < (repeats ? 1 : rows.size() * step); i++) {
        operands.assignRowColumn(batch, i, column, rows.get(i / step).get(column));
      }
      batch.cols[column].isRepeating = repeats;
    }
    batch.size = rows.size();
    batch.selectedInUse = spaced;
    Arrays.setAll(batch.selected, i -> i * step + step - 1);
    for (VectorExpression expression : steps) {
      expression.evaluate(batch);
    }
    String[] results = new String[rows.size()];
    if (output >= 0) {
      Arrays.setAll(results, i -> text(batch.cols[output], i * step + step - 1));
    } else {
      Arrays.fill(results, "false");
      for (int i = 0; i < batch.size; i++) {
        results[(batch.selectedInUse ? batch.selected[i] : i) / step] = "true";
      }
    }
    return Arrays.asList(results);
  }

  /** Returns values as {@link #evaluate} would give them. */
  static List<String> texts(TypeInfo type, List<@Nullable Object> values) throws HiveException {
    VectorizedRowBatch holder = new VectorizedRowBatch(1);
    holder.cols[0] = VectorizedBatchUtil.createColumnVector(type);
    VectorAssignRow assignment = new VectorAssignRow();
    assignment.init(type, 0);
    holder.reset();
    holder.cols[0].ensureSize(values.size(), false);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      assignment.assignRowColumn(holder, i, 0, values.get(i));
      texts.add(text(holder.cols[0], i));
    }
    return texts;
  }

  private static String text(ColumnVector vector, int position) {
    int row = vector.isRepeating ? 0 : position;
    if (!vector.noNulls && vector.isNull[row]) {
      return "NULL";
    }
    if (vector instanceof Decimal64ColumnVector longs) {
      HiveDecimalWritable decimal = new HiveDecimalWritable();
      decimal.deserialize64(longs.vector[row], longs.scale);
      return decimal.toString();
    }
    if (vector instanceof DecimalColumnVector decimals) {
      return decimals.vector[row].toString();
    }
    if (vector instanceof BytesColumnVector bytes) {
      // One character for each byte, so that a character cut in half shows.
      return "'%s'"
          .formatted(
              new String(
                  bytes.vector[row],
                  bytes.start[row],
                  bytes.length[row],
                  StandardCharsets.ISO_8859_1));
    }
    StringBuilder text = new StringBuilder();
    vector.stringifyValue(text, row);
    return text.toString();
  }
}
