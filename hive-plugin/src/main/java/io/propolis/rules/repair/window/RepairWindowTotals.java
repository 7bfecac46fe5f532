package io.propolis.rules.repair.window;

import io.propolis.rules.common.WindowOperators;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/**
 * Corrects {@code sum}, {@code avg}, {@code min} and {@code max} over a window.
 *
 * <p>Where a frame's start moves, both of Hive's operators subtract the rows that leave it. So one
 * huge value or NaN spoils all later frames, and a frame of NULLs gives 0 or NaN. The vectorized
 * one also gets a running sum of decimals or average of integers wrong at a NULL, adds BIGINTs for
 * their average in 64 bits, and overlooks a NaN that does not come first. The row operator drops a
 * total of decimals that would not fit the type of their average.
 */
public final class RepairWindowTotals extends WindowRepair {
  /** Creates the rule. */
  public RepairWindowTotals() {
    super("Keeps NULLs, NaN and huge values from spoiling a window's sums, averages and extremes");
  }

  @Override
  boolean defeatsVectorizer(PTFOperator window) {
    return WindowOperators.functions(window).stream()
        .anyMatch(it -> subtracts(it) || isWrongOnlyIfVectorized(it));
  }

  /** The row operator counts the values of a ROWS frame, and its exact sums do not cancel. */
  @Override
  boolean defeatsRowMode(PTFOperator window) {
    return WindowOperators.functions(window).stream()
        .anyMatch(it -> (subtracts(it) && !isExactSumOfRows(it)) || dropsTotal(it));
  }

  /** {@link RepairMovingFrame} corrects the other ROWS frames, where tasks can load it. */
  @Override
  boolean gainsByRowMode(Window window) {
    boolean hasOwnClasses = window.vertex.admitsOwnOperators().holds();
    List<WindowFunctionDef> functions = WindowOperators.functions(window.operator);
    return functions.stream().noneMatch(RepairWindowTotals::dropsTotal)
        && functions.stream()
            .anyMatch(
                it ->
                    subtracts(it)
                        ? isExactSumOfRows(it) || (hasOwnClasses && isStreamed(it))
                        : isWrongOnlyIfVectorized(it));
  }

  private static boolean dropsTotal(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    return WindowOperators.nameOf(function).equals("avg")
        && typeOf(function).startsWith("decimal")
        && !function.isDistinct()
        && !isStreamed(function)
        && !(frame.isStartUnbounded() && frame.isEndUnbounded());
  }

  private static boolean subtracts(WindowFunctionDef function) {
    return WindowOperators.nameOf(function).matches("sum|avg")
        && !function.isDistinct()
        && !function.getWindowFrame().isStartUnbounded();
  }

  private static boolean isExactSumOfRows(WindowFunctionDef function) {
    return WindowOperators.nameOf(function).equals("sum")
        && isStreamed(function)
        && typeOf(function).matches(".*int|decimal.*");
  }

  private static boolean isStreamed(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    return frame.getWindowType() == WindowType.ROWS && !frame.isEndUnbounded();
  }

  private static boolean isWrongOnlyIfVectorized(WindowFunctionDef function) {
    switch (WindowOperators.nameOf(function)) {
      case "min":
      case "max":
        return typeOf(function).matches("float|double");
      case "sum":
        return !function.getWindowFrame().isEndUnbounded()
            && typeOf(function).startsWith("decimal");
      case "avg":
        return typeOf(function).equals("bigint")
            || (isStreamed(function) && typeOf(function).endsWith("int"));
      default:
        return false;
    }
  }

  private static String typeOf(WindowFunctionDef function) {
    return function.getArgs().get(0).getExprNode().getTypeString();
  }
}
