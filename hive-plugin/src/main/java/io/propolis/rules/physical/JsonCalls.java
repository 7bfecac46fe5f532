package io.propolis.rules.physical;

import io.propolis.api.Vertex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.UDFJson;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;

/** The {@code get_json_object} calls of a vertex, by the document that they read. */
final class JsonCalls {
  /** A path from a root array or from {@code $} alone would have the document parsed otherwise. */
  private static final Pattern FROM_OBJECT = Pattern.compile("\\$\\.[^\\[].*", Pattern.DOTALL);

  final Vertex vertex;
  private final List<Document> documents = new ArrayList<>();

  /**
   * A value of the rows that one operator gives. Calls on it get it in the same form, which they
   * must, since an instance keeps the converter of whichever call was set up last.
   */
  private static final class Document {
    final Operator<?> origin;
    final ExprNodeDesc value;
    final GenericUDF instance =
        new GenericUDFBridge("get_json_object", false, UDFJson.class.getName());

    /** For each call, the rows that Hive expects it to see. */
    final List<Double> rows = new ArrayList<>();

    Document(Operator<?> origin, ExprNodeDesc value) {
      this.origin = origin;
      this.value = value;
    }
  }

  JsonCalls(Vertex vertex) {
    this.vertex = vertex;
    for (Operator<?> operator : vertex.operators()) {
      expressions(operator).forEach(expression -> collect(operator, expression));
    }
  }

  private static List<ExprNodeDesc> expressions(Operator<?> operator) {
    List<ExprNodeDesc> all = new ArrayList<>();
    if (operator instanceof FilterOperator) {
      all.add(((FilterOperator) operator).getConf().getPredicate());
    } else if (operator instanceof SelectOperator) {
      Optional.ofNullable(((SelectOperator) operator).getConf().getColList())
          .ifPresent(all::addAll);
    } else if (operator instanceof GroupByOperator) {
      GroupByDesc grouping = ((GroupByOperator) operator).getConf();
      all.addAll(grouping.getKeys());
      grouping.getAggregators().forEach(function -> all.addAll(function.getParameters()));
    }
    return all;
  }

  private void collect(Operator<?> operator, ExprNodeDesc expression) {
    if (isCall(expression)) {
      List<Operator<?>> inputs = new ArrayList<>(operator.getParentOperators());
      document(operator, expression)
          .rows
          .add(rowsOutOf(inputs.isEmpty() ? operator : inputs.get(0)));
    }
    if (expression.getChildren() != null) {
      expression.getChildren().forEach(operand -> collect(operator, operand));
    }
  }

  private static boolean isCall(ExprNodeDesc expression) {
    GenericUDF function =
        expression instanceof ExprNodeGenericFuncDesc
            ? ((ExprNodeGenericFuncDesc) expression).getGenericUDF()
            : null;
    if (!(function instanceof GenericUDFBridge)
        || !((GenericUDFBridge) function).getUdfClassName().equals(UDFJson.class.getName())) {
      return false;
    }
    ExprNodeDesc path = expression.getChildren().get(1);
    return path instanceof ExprNodeConstantDesc
        && path.getTypeString().equals("string")
        && FROM_OBJECT.matcher(String.valueOf(((ExprNodeConstantDesc) path).getValue())).matches();
  }

  private Document document(Operator<?> operator, ExprNodeDesc call) {
    Operator<?> origin = origin(operator);
    ExprNodeDesc value = call.getChildren().get(0);
    for (Document known : documents) {
      if (known.origin.equals(origin) && known.value.isSame(value)) {
        return known;
      }
    }
    Document document = new Document(origin, value);
    documents.add(document);
    return document;
  }

  /** Returns the operator that made the rows which another reads. A filter hands them on. */
  private static Operator<?> origin(Operator<?> reader) {
    if (reader.getParentOperators().size() != 1) {
      return reader;
    }
    Operator<?> input = reader.getParentOperators().get(0);
    return input instanceof FilterOperator && input.getParentOperators().size() == 1
        ? origin(input)
        : input;
  }

  /** Returns Hive's estimate, which serves only to compare the operators of one vertex. */
  static double rowsOutOf(Operator<?> operator) {
    return operator.getStatistics() == null ? 1 : operator.getStatistics().getNumRows();
  }

  boolean repeatParses() {
    return documents.stream().anyMatch(document -> document.rows.size() > 1);
  }

  double parsesSaved() {
    return documents.stream()
        .map(document -> document.rows.stream().mapToDouble(it -> it).summaryStatistics())
        .mapToDouble(calls -> calls.getSum() - calls.getMax())
        .sum();
  }

  /** Hive writes a plan so that what is one object here is one object in each task. */
  void shareInstances() {
    for (Operator<?> operator : vertex.operators()) {
      if (expressions(operator).stream().noneMatch(JsonCalls::hasCall)) {
        continue;
      }
      if (operator instanceof FilterOperator) {
        FilterOperator filter = (FilterOperator) operator;
        filter.getConf().setPredicate(shared(operator, filter.getConf().getPredicate()));
      } else if (operator instanceof SelectOperator) {
        SelectOperator select = (SelectOperator) operator;
        select.getConf().setColList(shared(operator, select.getConf().getColList()));
      } else {
        GroupByDesc grouping = ((GroupByOperator) operator).getConf();
        grouping.setKeys(shared(operator, grouping.getKeys()));
        for (AggregationDesc function : grouping.getAggregators()) {
          function.setParameters(shared(operator, function.getParameters()));
        }
      }
    }
  }

  private static boolean hasCall(ExprNodeDesc expression) {
    return isCall(expression)
        || (expression.getChildren() != null
            && expression.getChildren().stream().anyMatch(JsonCalls::hasCall));
  }

  private List<ExprNodeDesc> shared(Operator<?> operator, List<ExprNodeDesc> expressions) {
    List<ExprNodeDesc> rebuilt = new ArrayList<>(expressions);
    rebuilt.replaceAll(expression -> shared(operator, expression));
    return rebuilt;
  }

  /** Builds anew what leads to a call, since another operator may hold the same objects. */
  private ExprNodeDesc shared(Operator<?> operator, ExprNodeDesc expression) {
    if (!hasCall(expression)) {
      return expression;
    }
    if (expression instanceof ExprNodeFieldDesc) {
      ExprNodeFieldDesc field = (ExprNodeFieldDesc) expression;
      return new ExprNodeFieldDesc(
          field.getTypeInfo(),
          shared(operator, field.getDesc()),
          field.getFieldName(),
          field.getIsList());
    }
    if (!(expression instanceof ExprNodeGenericFuncDesc)) {
      return expression;
    }
    ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) expression;
    return new ExprNodeGenericFuncDesc(
        call.getTypeInfo(),
        isCall(call) ? document(operator, call).instance : call.getGenericUDF(),
        call.getFuncText(),
        shared(operator, call.getChildren()));
  }
}
