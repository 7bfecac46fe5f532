package io.propolis.rules.common;

import io.propolis.api.Vertex;
import io.propolis.api.plan.OperatorGraph;
import io.propolis.api.plan.Vectorizable;
import io.propolis.exec.column.Codec;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.VectorPTFDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/** Finds the windows of a vertex, for the rules that choose how they run. */
public final class WindowOperators {
  private WindowOperators() {}

  /** Lists the windows that a vertex computes with an operator of Hive's. */
  public static List<PTFOperator> of(Vertex vertex) {
    return vertex.operators().stream()
        .filter(PTFOperator.class::isInstance)
        .map(PTFOperator.class::cast)
        .filter(operator -> operator.getConf().getFuncDef() instanceof WindowTableFunctionDef)
        .collect(Collectors.toList());
  }

  /** Returns false where Hive is known to compute a window in row mode. */
  public static boolean isVectorized(PTFOperator window, Vertex vertex) {
    return Vectorizable.holdsFor(vertex)
        && vertex.conf().getBoolean("hive.vectorized.execution.ptf.enabled", true)
        && of(vertex).stream().allMatch(WindowOperators::readsShuffle)
        && window.getSchema().getSignature().stream()
            .allMatch(column -> column.getType() instanceof PrimitiveTypeInfo)
        && functions(window).stream()
            .allMatch(it -> hasVectorizedFrame(it) && hasVectorizedArguments(it));
  }

  /** Hive vectorizes no other window. Shared work can give one reducer several of these. */
  private static boolean readsShuffle(PTFOperator window) {
    return OperatorGraph.upstream(window, it -> true).stream()
        .allMatch(it -> it.equals(window) || it instanceof SelectOperator);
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
  private static boolean hasVectorizedFrame(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    String name = nameOf(function);
    if (!VectorPTFDesc.supportedFunctionsMap.containsKey(name)) {
      return false;
    }
    return frame.getWindowType() == WindowType.RANGE
        ? frame.getEnd().isCurrentRow()
        : frame.isEndUnbounded() || (frame.getEnd().isCurrentRow() && isRunning(name));
  }

  /** A rank's arguments are the keys of its order. */
  private static boolean hasVectorizedArguments(WindowFunctionDef function) {
    String name = nameOf(function);
    List<PTFExpressionDef> arguments = function.getArgs();
    if (arguments == null || arguments.isEmpty() || name.endsWith("rank")) {
      return true;
    }
    String type = arguments.get(0).getExprNode().getTypeString();
    return (arguments.size() == 1 || name.matches("lag|lead"))
        && (name.equals("count")
            || !(function.isDistinct() || type.matches("string|(var)?char.*|binary|timestamp")));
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
