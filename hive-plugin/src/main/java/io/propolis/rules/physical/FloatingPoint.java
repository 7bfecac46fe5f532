package io.propolis.rules.physical;

import io.propolis.rules.common.WindowOperators;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Finds what would treat a NaN otherwise in row mode, where it is the greatest of all numbers. */
final class FloatingPoint {
  private FloatingPoint() {}

  /** Searches a window's functions, and the rest of its vertex. */
  static boolean isComparedBelow(PTFOperator window) {
    boolean inWindow =
        WindowOperators.functions(window).stream()
            .filter(function -> isExtremum(function.getName()))
            .anyMatch(it -> WindowOperators.isFloatingPoint(it.getArgs().get(0).getExprNode()));
    return inWindow || isComparedIn(window);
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
