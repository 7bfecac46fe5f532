package io.propolis.rules.repair.window;

import io.propolis.rules.common.WindowOperators;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/**
 * Honours the start of the frame in {@code first_value(v) OVER (ORDER BY t RANGE 5 PRECEDING)}.
 * Hive's vectorized operator always gives the partition's first value. The row operator is right.
 */
public final class RepairFirstValueFrame extends WindowRepair {
  /** Creates the rule. */
  public RepairFirstValueFrame() {
    super("Keeps first_value within a frame whose start moves");
  }

  @Override
  boolean defeatsVectorizer(PTFOperator window) {
    return WindowOperators.functions(window).stream().anyMatch(RepairFirstValueFrame::slides);
  }

  private static boolean slides(WindowFunctionDef function) {
    return WindowOperators.nameOf(function).equals("first_value")
        && !function.getWindowFrame().isStartUnbounded();
  }
}
