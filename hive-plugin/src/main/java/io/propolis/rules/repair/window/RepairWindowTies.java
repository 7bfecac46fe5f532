package io.propolis.rules.repair.window;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Vertex;
import io.propolis.rules.common.WindowOperators;
import java.util.Optional;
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
public final class RepairWindowTies extends PhysicalRule<PTFOperator> implements Repair {
  /** Creates the rule. */
  public RepairWindowTies() {
    super(Registry.REPAIR_FAMILY, "Keeps rows that tie on a floating-point key in one RANGE frame");
  }

  @Override
  public Optional<PTFOperator> match(Vertex vertex) {
    return WindowOperators.vectorized(vertex)
        .filter(
            it -> WindowOperators.orderKeys(it).stream().anyMatch(WindowOperators::isFloatingPoint))
        .filter(
            it -> WindowOperators.functions(it).stream().anyMatch(RepairWindowTies::readsPeers));
  }

  private static boolean readsPeers(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    return frame.getWindowType() == WindowType.RANGE
        && (frame.getStart().isCurrentRow() || frame.getEnd().isCurrentRow());
  }

  @Override
  public void apply(PTFOperator window, Vertex vertex) {
    vertex.runInRowMode();
  }
}
