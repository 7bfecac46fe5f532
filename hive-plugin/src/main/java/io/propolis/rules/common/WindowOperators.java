package io.propolis.rules.common;

import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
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
        .findFirst();
  }

  /** Returns the partitioning, the order and the functions of a window. */
  public static WindowTableFunctionDef definition(PTFOperator window) {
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
    return value.getTypeString().equals("float") || value.getTypeString().equals("double");
  }

  private static List<ExprNodeDesc> keys(List<? extends PTFExpressionDef> definitions) {
    return definitions.stream().map(PTFExpressionDef::getExprNode).collect(Collectors.toList());
  }
}
