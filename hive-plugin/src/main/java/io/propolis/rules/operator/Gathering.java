package io.propolis.rules.operator;

import io.propolis.api.Vertex;
import io.propolis.exec.accumulate.StatisticInput;
import io.propolis.exec.accumulate.StatisticInput.Kind;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.ConstantVectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringLength;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorUDAFComputeBitVectorDecimal;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.gen.VectorUDAFComputeBitVectorLong;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * A vectorized grouping that gathers column statistics, and what can take the place of some of its
 * aggregates.
 */
final class Gathering {
  final Vertex vertex;
  final VectorGroupByOperator grouping;

  /** The operator's own array. */
  final VectorAggregationDesc[] aggregates;

  final Map<Integer, VectorAggregationDesc> lighter = new HashMap<>();

  Gathering(Vertex vertex, VectorGroupByOperator grouping) {
    this.vertex = vertex;
    this.grouping = grouping;
    aggregates = ((VectorGroupByDesc) grouping.getVectorDesc()).getVecAggrDescs();
    if (Arrays.stream(aggregates)
        .anyMatch(it -> it.getAggregationName().startsWith("compute_bit_vector"))) {
      for (int i = 0; i < aggregates.length; i++) {
        lighten(i);
      }
    }
  }

  /** Goes by the text of the calls that Hive's statistics analyzer writes. */
  private void lighten(int position) {
    AggregationDesc call = grouping.getConf().getAggregators().get(position);
    VectorExpression input = aggregates[position].getInputExpression();
    for (ExprNodeColumnDesc column : columnsOf(call)) {
      String name = column.getColumn();
      if (isCall(position, "max(length(%s))", name) && input instanceof StringLength) {
        replace(position, Kind.LENGTH, indexOf(name), outputOf(position));
        // The next aggregate finds the lengths where this one has left them.
        if (isCall(position + 1, "avg(COALESCE(length(%s),0))", name)) {
          replace(position + 1, Kind.ZERO_FOR_NULL, outputOf(position), outputOf(position + 1));
        }
      } else if (column.getTypeInfo().equals(TypeInfoFactory.booleanTypeInfo)) {
        if (isCall(position, "count(CASE WHEN (%s is true) THEN (1) ELSE (null) END)", name)) {
          replace(position, Kind.IF_TRUE, indexOf(name), outputOf(position));
        } else if (isCall(
            position, "count(CASE WHEN (%s is false) THEN (1) ELSE (null) END)", name)) {
          replace(position, Kind.IF_FALSE, indexOf(name), outputOf(position));
        }
      } else if (isCall(position, "compute_bit_vector_hll(%s)", name)
          && aggregates[position].getVecAggrClass() == VectorUDAFComputeBitVectorDecimal.class) {
        spareColumn().ifPresent(spare -> replace(position, Kind.DOUBLE_BITS, indexOf(name), spare));
      }
    }
  }

  private static Set<ExprNodeColumnDesc> columnsOf(AggregationDesc call) {
    return call.getParameters().size() == 1
        ? ExprNodeDescUtils.findAllColumnDescs(call.getParameters().get(0))
        : Collections.emptySet();
  }

  private boolean isCall(int position, String form, String column) {
    return position < aggregates.length
        && grouping
            .getConf()
            .getAggregators()
            .get(position)
            .getExprString()
            .equals(form.replace("%s", column));
  }

  private int indexOf(String column) {
    VectorizationContext context = grouping.getInputVectorizationContext();
    return context.getProjectedColumns().get(context.getProjectionColumnNames().indexOf(column));
  }

  private int outputOf(int position) {
    return aggregates[position].getInputExpression().getOutputColumnNum();
  }

  /** Finds the scratch column of {@code count(1)}, which fills it anew for each batch. */
  private Optional<Integer> spareColumn() {
    return IntStream.range(0, aggregates.length)
        .filter(it -> isCall(it, "count(1)", ""))
        .filter(it -> aggregates[it].getInputExpression() instanceof ConstantVectorExpression)
        .mapToObj(this::outputOf)
        .findFirst();
  }

  private void replace(int position, Kind kind, int input, int output) {
    if (input == output) {
      return;
    }
    VectorAggregationDesc old = aggregates[position];
    boolean isSketch = kind == Kind.DOUBLE_BITS;
    TypeInfo type = isSketch ? TypeInfoFactory.longTypeInfo : old.getInputTypeInfo();
    lighter.put(
        position,
        new VectorAggregationDesc.VectorAggregationDescBuilder()
            .aggregationName(old.getAggregationName())
            .evaluator(old.getEvaluator())
            .udafEvaluatorMode(old.getUdafEvaluatorMode())
            .inputTypeInfo(type)
            .inputColVectorType(ColumnVector.Type.LONG)
            .inputExpression(new StatisticInput(kind, input, output, type))
            .outputTypeInfo(old.getOutputTypeInfo())
            .outputColVectorType(old.getOutputColVectorType())
            .vectorAggregationClass(
                isSketch ? VectorUDAFComputeBitVectorLong.class : old.getVecAggrClass())
            .constants(old.getConstants())
            .build());
  }
}
