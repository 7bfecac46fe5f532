package io.propolis.rules.repair.window;

import io.propolis.rules.common.WindowOperators;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/**
 * Keeps a partition together whose key is a FLOAT or DOUBLE, and takes -0.0 and 0.0 for one value
 * under DISTINCT. Hive's shuffle and its sets part the two zeros, and its vectorized window takes
 * no two NaNs for the same partition.
 */
public final class RepairWindowKeys extends WindowRepair {
  /** Creates the rule. */
  public RepairWindowKeys() {
    super("Keeps -0.0 with 0.0, and NaN with NaN, in a window's partitions and distinct values");
  }

  @Override
  boolean defeatsVectorizer(PTFOperator window) {
    return hasFloatPartitions(window)
        || WindowOperators.functions(window).stream()
            .filter(WindowFunctionDef::isDistinct)
            .flatMap(function -> function.getArgs().stream())
            .anyMatch(argument -> WindowOperators.isFloatingPoint(argument.getExprNode()));
  }

  @Override
  boolean defeatsRowMode(PTFOperator window) {
    return defeatsVectorizer(window);
  }

  @Override
  boolean gainsByRowMode(Window window) {
    return hasFloatPartitions(window.operator);
  }

  private static boolean hasFloatPartitions(PTFOperator window) {
    return WindowOperators.partitionKeys(window).stream()
        .anyMatch(WindowOperators::isFloatingPoint);
  }
}
