package io.propolis.exec.testing;

import static io.propolis.exec.testing.RandomValues.show;

import io.propolis.exec.accumulate.Aggregate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** One aggregate over some input columns, and Hive's own row-mode evaluator as its reference. */
public record Call(String name, boolean distinct, int[] columns, List<ExprNodeDesc> parameters) {
  public static Call of(String name, boolean distinct, List<TypeInfo> types, int... columns) {
    List<ExprNodeDesc> parameters = new ArrayList<>();
    for (int column : columns) {
      parameters.add(new ExprNodeColumnDesc(types.get(column), "c" + column, "", false));
    }
    if (name.equals("percentile")) {
      parameters.add(new ExprNodeConstantDesc(0.5));
    }
    return new Call(name, distinct, columns, parameters);
  }

  private GenericUDAFEvaluator evaluator() throws HiveException {
    return FunctionRegistry.getGenericUDAFEvaluator(
        name, List.of(inspectors()), distinct, parameters.isEmpty());
  }

  private ObjectInspector[] inspectors() {
    return parameters.stream()
        .map(ExprNodeDesc::getWritableObjectInspector)
        .toArray(ObjectInspector[]::new);
  }

  public TypeInfo resultType() throws HiveException {
    return TypeInfoUtils.getTypeInfoFromObjectInspector(
        evaluator().init(GenericUDAFEvaluator.Mode.COMPLETE, inspectors()));
  }

  public Aggregate aggregate() throws HiveException {
    return new Aggregate(
        new AggregationDesc(
            name, evaluator(), parameters, distinct, GenericUDAFEvaluator.Mode.COMPLETE),
        resultType());
  }

  /** Takes the rows of one group, as writables. */
  public String expected(List<Object[]> rows) throws HiveException {
    GenericUDAFEvaluator evaluator = evaluator();
    ObjectInspector[] inspectors = inspectors();
    ObjectInspector result = evaluator.init(GenericUDAFEvaluator.Mode.COMPLETE, inspectors);
    GenericUDAFEvaluator.AggregationBuffer buffer = evaluator.getNewAggregationBuffer();
    Set<List<String>> seen = new HashSet<>();
    for (Object[] row : rows) {
      Object[] values = new Object[inspectors.length];
      List<String> shown = new ArrayList<>();
      for (int i = 0; i < values.length; i++) {
        values[i] =
            i < columns.length
                ? row[columns[i]]
                : ((ConstantObjectInspector) inspectors[i]).getWritableConstantValue();
        shown.add(show(values[i], inspectors[i]));
      }
      if (seen.add(shown) || !(distinct || name.equals("collect_set"))) {
        evaluator.aggregate(buffer, values);
      }
    }
    return shown(evaluator.evaluate(buffer), result);
  }

  /** A set has no order, and a variance may differ in its last digits. */
  public String shown(Object result, ObjectInspector inspector) {
    if (name.equals("collect_set")) {
      ListObjectInspector list = (ListObjectInspector) inspector;
      return list.getList(result).stream()
          .map(it -> show(it, list.getListElementObjectInspector()))
          .sorted()
          .toList()
          .toString();
    }
    return result instanceof DoubleWritable real && name.matches("var.*|std.*|avg")
        ? String.valueOf(Math.abs(real.get()) < 1e-6 ? 0 : (float) real.get())
        : show(result, inspector);
  }

  @Override
  public String toString() {
    return name
        + (distinct ? " distinct " : " ")
        + parameters.stream().map(ExprNodeDesc::getTypeString).toList();
  }
}
