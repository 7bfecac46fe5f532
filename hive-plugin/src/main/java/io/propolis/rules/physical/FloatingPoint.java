package io.propolis.rules.physical;

import io.propolis.rules.common.WindowOperators;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TerminalOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/** Finds what would treat a NaN otherwise in row mode, where it is the greatest of all numbers. */
final class FloatingPoint {
  private FloatingPoint() {}

  /** Searches a window's functions, and the rest of its vertex. */
  static boolean isComparedBelow(PTFOperator window) {
    boolean inWindow =
        WindowOperators.functions(window).stream()
            .filter(function -> isExtremum(function.getName()))
            .anyMatch(it -> WindowOperators.isFloatingPoint(it.getArgs().get(0).getExprNode()));
    return (inWindow || isComparedIn(window)) && mayHaveNan(window);
  }

  /** An average of exact numbers is floating-point, but never NaN. */
  private static boolean mayHaveNan(PTFOperator window) {
    return window.getParentOperators().stream()
            .flatMap(input -> input.getSchema().getSignature().stream())
            .anyMatch(column -> column.getTypeName().matches(".*(float|double).*"))
        || WindowOperators.functions(window).stream().anyMatch(FloatingPoint::mayMakeNan)
        || window.getChildOperators().stream().anyMatch(FloatingPoint::mayMakeNan);
  }

  /** A sum of text parses it as a DOUBLE. */
  private static boolean mayMakeNan(WindowFunctionDef function) {
    boolean adds = WindowOperators.nameOf(function).matches("sum|avg");
    return function.getArgs() != null
        && function.getArgs().stream()
            .map(PTFExpressionDef::getExprNode)
            .anyMatch(
                it ->
                    WindowOperators.isFloatingPoint(it)
                        || (adds && !it.getTypeString().matches(".*int|decimal.*")));
  }

  private static boolean mayMakeNan(Operator<?> operator) {
    boolean makes;
    if (operator instanceof FilterOperator) {
      makes = mayMakeNan(((FilterOperator) operator).getConf().getPredicate());
    } else if (operator instanceof SelectOperator) {
      List<ExprNodeDesc> values = ((SelectOperator) operator).getConf().getColList();
      makes = values != null && values.stream().anyMatch(FloatingPoint::mayMakeNan);
    } else if (operator instanceof GroupByOperator) {
      makes =
          ((GroupByOperator) operator)
              .getConf().getAggregators().stream()
                  .flatMap(function -> function.getParameters().stream())
                  .anyMatch(FloatingPoint::mayMakeNan);
    } else {
      makes = !(operator instanceof TerminalOperator || operator instanceof LimitOperator);
    }
    return makes || operator.getChildOperators().stream().anyMatch(FloatingPoint::mayMakeNan);
  }

  private static boolean mayMakeNan(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeConstantDesc) {
      return "NaN".equals(String.valueOf(((ExprNodeConstantDesc) expression).getValue()));
    }
    List<ExprNodeDesc> operands = expression.getChildren();
    return operands != null
        && (WindowOperators.isFloatingPoint(expression)
            || operands.stream().anyMatch(FloatingPoint::mayMakeNan));
  }

  private static boolean isComparedIn(Operator<?> operator) {
    return comparesItself(operator)
        || operator.getChildOperators().stream().anyMatch(FloatingPoint::isComparedIn);
  }

  private static boolean comparesItself(Operator<?> operator) {
    if (operator instanceof FilterOperator) {
      return compares(((FilterOperator) operator).getConf().getPredicate());
    }
    if (operator instanceof SelectOperator) {
      List<ExprNodeDesc> values = ((SelectOperator) operator).getConf().getColList();
      return values != null && values.stream().anyMatch(FloatingPoint::compares);
    }
    return operator instanceof GroupByOperator
        && ((GroupByOperator) operator)
            .getConf().getAggregators().stream()
                .filter(function -> isExtremum(function.getGenericUDAFName()))
                .anyMatch(it -> WindowOperators.isFloatingPoint(it.getParameters().get(0)));
  }

  private static boolean isExtremum(String function) {
    return function.equalsIgnoreCase("min") || function.equalsIgnoreCase("max");
  }

  private static boolean compares(ExprNodeDesc expression) {
    List<ExprNodeDesc> operands = expression.getChildren();
    return operands != null
        && ((expression.getTypeString().equals("boolean")
                && operands.size() > 1
                && operands.stream().anyMatch(WindowOperators::isFloatingPoint))
            || operands.stream().anyMatch(FloatingPoint::compares));
  }
}
