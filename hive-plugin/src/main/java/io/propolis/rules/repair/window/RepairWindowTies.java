package io.propolis.rules.repair.window;

import io.propolis.rules.common.WindowOperators;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/**
 * Keeps tied rows together in a RANGE frame that is ordered by a FLOAT or DOUBLE, as in {@code
 * sum(v) OVER (ORDER BY d)}.
 *
 * <p>Hive's vectorized window compares such keys by reference, so no two are equal, and CURRENT ROW
 * means one row in place of all its peers. The row operator is right.
 */
public final class RepairWindowTies extends WindowRepair {
  /** Creates the rule. */
  public RepairWindowTies() {
    super("Keeps rows that tie on a floating-point key in one RANGE frame");
  }

  @Override
  boolean defeatsVectorizer(PTFOperator window) {
    return WindowOperators.orderKeys(window).stream().anyMatch(WindowOperators::isFloatingPoint)
        && WindowOperators.functions(window).stream().anyMatch(RepairWindowTies::readsPeers);
  }

  private static boolean readsPeers(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    return frame.getWindowType() == WindowType.RANGE
        && (frame.getStart().isCurrentRow() || frame.getEnd().isCurrentRow());
  }
}
