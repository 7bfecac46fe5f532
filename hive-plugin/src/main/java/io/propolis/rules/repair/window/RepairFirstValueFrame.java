package io.propolis.rules.repair.window;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.api.Vertex;
import io.propolis.rules.common.WindowOperators;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/**
 * Honours the start of the frame in {@code first_value(v) OVER (ORDER BY t RANGE 5 PRECEDING)}.
 * Hive's vectorized operator always gives the partition's first value. The row operator is right.
 */
public final class RepairFirstValueFrame extends PhysicalRule<PTFOperator> implements Repair {
  /** Creates the rule. */
  public RepairFirstValueFrame() {
    super(Registry.REPAIR_FAMILY, "Keeps first_value within a frame whose start moves");
  }

  @Override
  public Optional<PTFOperator> match(Vertex vertex) {
    return WindowOperators.vectorized(vertex)
        .filter(
            it -> WindowOperators.functions(it).stream().anyMatch(RepairFirstValueFrame::slides));
  }

  private static boolean slides(WindowFunctionDef function) {
    return WindowOperators.nameOf(function).equals("first_value")
        && !function.getWindowFrame().isStartUnbounded();
  }

  @Override
  public void apply(PTFOperator window, Vertex vertex) {
    vertex.runInRowMode();
  }
}
