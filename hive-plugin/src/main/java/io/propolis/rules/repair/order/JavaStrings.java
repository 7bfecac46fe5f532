package io.propolis.rules.repair.order;

import io.propolis.rules.common.StringOrder;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCoalesce;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFNullif;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector.Category;

/**
 * Tells where a STRING may reach an operator in row mode as a Java {@code String}, and not as
 * bytes: from Avro and Parquet, from some functions, and from an aggregate, a window or a table
 * function of the same task. A shuffle and a join give bytes.
 */
final class JavaStrings {
  /** Stacked projections may each read a column several times, so it is followed only once. */
  private final Map<List<Object>, Boolean> entering = new HashMap<>();

  /** Searches a value that an operator computes from its input. */
  boolean mayBeIn(ExprNodeDesc value, Operator<?> operator) {
    if (!value.getTypeString().contains("string")) {
      return false;
    }
    if (value instanceof ExprNodeColumnDesc) {
      return mayEnter(((ExprNodeColumnDesc) value).getColumn(), operator);
    }
    if (value instanceof ExprNodeFieldDesc) {
      return mayBeIn(((ExprNodeFieldDesc) value).getDesc(), operator);
    }
    return value instanceof ExprNodeGenericFuncDesc
        && mayBeGivenBy((ExprNodeGenericFuncDesc) value, operator);
  }

  private boolean mayBeGivenBy(ExprNodeGenericFuncDesc call, Operator<?> operator) {
    GenericUDF function = call.getGenericUDF();
    if (function instanceof GenericUDFCoalesce) {
      return false;
    }
    // These hand an operand, or a part of it, on as it is.
    boolean handsOn =
        function instanceof GenericUDFNullif
            || isNested(call)
            || call.getChildren().stream().anyMatch(JavaStrings::isNested);
    return givesJavaStrings(call)
        || (handsOn && call.getChildren().stream().anyMatch(it -> mayBeIn(it, operator)));
  }

  /** The call's own inspector has been made writable, so the function is asked anew. */
  private static boolean givesJavaStrings(ExprNodeGenericFuncDesc call) {
    ObjectInspector[] operands =
        call.getChildren().stream()
            .map(ExprNodeDesc::getWritableObjectInspector)
            .toArray(ObjectInspector[]::new);
    try (GenericUDF copy = FunctionRegistry.cloneGenericUDF(call.getGenericUDF())) {
      return StringOrder.holdsJavaStrings(copy.initialize(operands));
    } catch (UDFArgumentException | IOException | RuntimeException e) {
      return true;
    }
  }

  private static boolean isNested(ExprNodeDesc value) {
    return value.getTypeInfo().getCategory() != Category.PRIMITIVE;
  }

  private boolean mayEnter(String column, Operator<?> operator) {
    List<Object> key = Arrays.asList(column, operator);
    Boolean enters = entering.get(key);
    if (enters == null) {
      enters = operator.getParentOperators().stream().anyMatch(parent -> mayLeave(column, parent));
      entering.put(key, enters);
    }
    return enters;
  }

  private boolean mayLeave(String column, Operator<?> operator) {
    if (operator instanceof TableScanOperator) {
      Table table = ((TableScanOperator) operator).getConf().getTableMetadata();
      return table != null
          && table.getFields().stream()
              .filter(field -> field.getFieldName().equalsIgnoreCase(column))
              .anyMatch(field -> StringOrder.holdsJavaStrings(field.getFieldObjectInspector()));
    }
    if (operator instanceof SelectOperator) {
      SelectDesc select = ((SelectOperator) operator).getConf();
      List<String> names = select.getOutputColumnNames();
      if (!select.isSelStarNoCompute() && names != null && names.contains(column)) {
        return mayBeIn(select.getColList().get(names.indexOf(column)), operator);
      }
    }
    if (operator instanceof GroupByOperator) {
      GroupByDesc grouping = ((GroupByOperator) operator).getConf();
      List<String> names = grouping.getOutputColumnNames();
      return names.indexOf(column) >= names.size() - grouping.getAggregators().size();
    }
    return operator instanceof UDTFOperator
        || operator instanceof LateralViewJoinOperator
        || operator instanceof PTFOperator
        || (!(operator instanceof ReduceSinkOperator || operator instanceof CommonJoinOperator)
            && mayEnter(column, operator));
  }
}
