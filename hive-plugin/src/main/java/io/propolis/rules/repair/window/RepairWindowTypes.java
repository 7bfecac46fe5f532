package io.propolis.rules.repair.window;

import io.propolis.rules.common.WindowOperators;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.parse.WindowingSpec;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Lets {@code row_number() OVER (ORDER BY NULL)} run, and {@code lag(v, 1, 0.5)} give its default.
 *
 * <p>Hive's vectorizer checks the types of a window's columns, but not of its keys and defaults.
 * The operator then fails on a key that it cannot compare or buffer, and on a computed default. It
 * reads a constant default as an integer, which makes 0 of any other. And it takes {@code RANGE 10
 * PRECEDING} on a timestamp for 10,000 seconds. The row operator is right.
 */
public final class RepairWindowTypes extends WindowRepair {
  /** Creates the rule. */
  public RepairWindowTypes() {
    super("Lets a window have keys and defaults of any type, NULL among them");
  }

  @Override
  public String ticket() {
    return "HIVE-29568";
  }

  @Override
  boolean defeatsVectorizer(PTFOperator window) {
    return WindowOperators.partitionKeys(window).stream().anyMatch(key -> !isComparable(key))
        || WindowOperators.orderKeys(window).stream()
            .anyMatch(key -> !isComparable(key) || isComputedInterval(key))
        || WindowOperators.functions(window).stream().anyMatch(RepairWindowTypes::misreadsDefault)
        || measuresTime(window);
  }

  private static boolean measuresTime(PTFOperator window) {
    return WindowOperators.orderKeys(window).stream()
            .anyMatch(key -> key.getTypeInfo().equals(TypeInfoFactory.timestampTypeInfo))
        && WindowOperators.functions(window).stream()
            .map(WindowFunctionDef::getWindowFrame)
            .anyMatch(
                frame ->
                    frame.getWindowType() == WindowingSpec.WindowType.RANGE
                        && !frame.isStartUnbounded()
                        && !frame.getStart().isCurrentRow());
  }

  private static boolean misreadsDefault(WindowFunctionDef function) {
    if (!WindowOperators.nameOf(function).matches("lag|lead") || function.getArgs().size() < 3) {
      return false;
    }
    ExprNodeDesc fallback = function.getArgs().get(2).getExprNode();
    if (!(fallback instanceof ExprNodeConstantDesc)) {
      return !(fallback instanceof ExprNodeColumnDesc);
    }
    Object value = ((ExprNodeConstantDesc) fallback).getValue();
    return value == null
        || !(fallback.getTypeString().matches("(tiny|small|big)?int|boolean|date")
            || value.toString().matches("0(\\.0)?"));
  }

  private static boolean isComparable(ExprNodeDesc key) {
    return key.getTypeInfo() instanceof PrimitiveTypeInfo
        && !key.getTypeInfo().equals(TypeInfoFactory.voidTypeInfo);
  }

  private static boolean isComputedInterval(ExprNodeDesc key) {
    return !(key instanceof ExprNodeColumnDesc)
        && key.getTypeInfo().equals(TypeInfoFactory.intervalDayTimeTypeInfo);
  }
}
