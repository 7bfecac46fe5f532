package io.propolis.cli.conformance;

import io.propolis.rules.repair.function.RowModeRepair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Compiles expressions as Hive's analyzer does, and computes them as its row operators do. */
final class RowMode {
  /** Stands for the result of a row on which an expression throws. */
  static final Object FAILURE = new Object();

  private final HiveConf conf;
  private final Map<EdgeType, List<@Nullable Object>> values = new HashMap<>();

  RowMode(HiveConf conf) {
    this.conf = conf;
  }

  static TypeInfo typeOf(EdgeType type) {
    return TypeInfoUtils.getTypeInfoFromTypeString(type.sql());
  }

  /** Returns nothing if Hive refuses the expression. Its columns are c0, c1 and so on. */
  static Optional<ExprNodeDesc> compile(String sql, List<EdgeType> columns) {
    RowResolver row = new RowResolver();
    for (int i = 0; i < columns.size(); i++) {
      row.put("t", "c" + i, new ColumnInfo("c" + i, typeOf(columns.get(i)), "t", false));
    }
    try {
      ASTNode tree = new ParseDriver().parseExpression(sql);
      TypeCheckCtx context = new TypeCheckCtx(row, /* useCaching= */ false, /* foldExpr= */ true);
      return Optional.ofNullable(ExprNodeTypeCheck.genExprNode(tree, context).get(tree));
    } catch (ParseException | HiveException | RuntimeException | LinkageError e) {
      return Optional.empty();
    }
  }

  /** The values of a type's literals, as Hive's writable objects. */
  List<@Nullable Object> valuesOf(EdgeType type) {
    if (!values.containsKey(type)) {
      List<@Nullable Object> all = new ArrayList<>();
      for (String literal : type.literals()) {
        ExprNodeDesc constant =
            compile(literal, List.of()).orElseThrow(() -> new IllegalStateException(literal));
        all.add(evaluate(constant, List.of(), List.of(List.of())).get(0));
      }
      values.put(type, all);
    }
    return values.get(type);
  }

  /** Returns a result for each row, or {@link #FAILURE}. */
  List<@Nullable Object> evaluate(
      ExprNodeDesc expression, List<EdgeType> columns, List<List<@Nullable Object>> rows) {
    Object[] results = new Object[rows.size()];
    Arrays.fill(results, FAILURE);
    try {
      ExprNodeEvaluator<?> evaluator =
          ExprNodeEvaluatorFactory.get(repaired(expression.clone()), conf);
      ObjectInspector result = evaluator.initialize(inspectorOf(columns));
      for (int i = 0; i < results.length; i++) {
        results[i] = evaluate(evaluator, result, rows.get(i));
      }
    } catch (HiveException | RuntimeException e) {
      Arrays.fill(results, FAILURE);
    }
    return Arrays.asList(results);
  }

  private static @Nullable Object evaluate(
      ExprNodeEvaluator<?> evaluator, ObjectInspector result, List<@Nullable Object> row) {
    try {
      return ObjectInspectorUtils.copyToStandardObject(
          evaluator.evaluate(row), result, ObjectInspectorCopyOption.WRITABLE);
    } catch (HiveException | RuntimeException e) {
      return FAILURE;
    }
  }

  private static ExprNodeDesc repaired(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeGenericFuncDesc call && call.getChildren() != null) {
      call.getChildren().replaceAll(RowMode::repaired);
      return RowModeRepair.repaired(call);
    }
    return expression;
  }

  private static ObjectInspector inspectorOf(List<EdgeType> columns) {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toList(),
        columns.stream()
            .map(type -> TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(typeOf(type)))
            .toList());
  }
}
