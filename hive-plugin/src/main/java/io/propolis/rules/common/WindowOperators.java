package io.propolis.rules.common;

import io.propolis.api.Vertex;
import io.propolis.exec.column.Codec;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.VectorPTFDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;

/** Finds the windows of a vertex, for the rules that choose how they run. */
public final class WindowOperators {
  private WindowOperators() {}

  /** Returns the window that a vertex may compute with Hive's vectorized operator. */
  public static Optional<PTFOperator> vectorized(Vertex vertex) {
    if (!vertex.mayBeVectorized()
        || !vertex.conf().getBoolean("hive.vectorized.execution.ptf.enabled", true)) {
      return Optional.empty();
    }
    return vertex.operators().stream()
        .filter(PTFOperator.class::isInstance)
        .map(PTFOperator.class::cast)
        .filter(operator -> operator.getConf().getFuncDef() instanceof WindowTableFunctionDef)
        .filter(operator -> functions(operator).stream().allMatch(WindowOperators::isVectorized))
        .findFirst();
  }

  /** Returns the functions of a window, which share its partitioning and order. */
  public static List<WindowFunctionDef> functions(PTFOperator window) {
    return definition(window).getWindowFunctions();
  }

  /** Returns a function's name in lower case. */
  public static String nameOf(WindowFunctionDef function) {
    return function.getName().toLowerCase(Locale.ROOT);
  }

  /** Returns whether Hive has a vectorized form of this function and frame. */
  private static boolean isVectorized(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    String name = nameOf(function);
    if (!VectorPTFDesc.supportedFunctionsMap.containsKey(name)) {
      return false;
    }
    return frame.getWindowType() == WindowType.RANGE
        ? frame.getEnd().isCurrentRow()
        : frame.isEndUnbounded() || (frame.getEnd().isCurrentRow() && isRunning(name));
  }

  private static boolean isRunning(String name) {
    return name.matches("sum|avg|min|max");
  }

  private static WindowTableFunctionDef definition(PTFOperator window) {
    return (WindowTableFunctionDef) window.getConf().getFuncDef();
  }

  /** Returns the keys of ORDER BY, which without one are those of PARTITION BY. */
  public static List<ExprNodeDesc> orderKeys(PTFOperator window) {
    return keys(definition(window).getOrder().getExpressions());
  }

  /** Returns the keys of PARTITION BY, which without one are a constant. */
  public static List<ExprNodeDesc> partitionKeys(PTFOperator window) {
    return keys(definition(window).getPartition().getExpressions());
  }

  /** Returns whether a value is a FLOAT or a DOUBLE. */
  public static boolean isFloatingPoint(ExprNodeDesc value) {
    return Codec.isDouble(value.getTypeInfo());
  }

  private static List<ExprNodeDesc> keys(List<? extends PTFExpressionDef> definitions) {
    return definitions.stream().map(PTFExpressionDef::getExprNode).collect(Collectors.toList());
  }
}
