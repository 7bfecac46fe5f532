package io.propolis.rules.repair.window;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.ValueRepair;
import io.propolis.api.Vertex;
import io.propolis.exec.repair.MovingFrame;
import io.propolis.rules.common.WindowOperators;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFAverage;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFFirstValue;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFLastValue;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.jspecify.annotations.Nullable;

/**
 * Has Hive's row operator check each value that it streams for a ROWS frame whose start moves. See
 * {@link MovingFrame}. This is for the windows that the other repairs leave to that operator.
 */
public final class RepairMovingFrame extends PhysicalRule<WindowFunctionDef>
    implements ValueRepair {
  /** Creates the rule. */
  public RepairMovingFrame() {
    super(Registry.REPAIR_FAMILY, "Keeps values that have left a moving frame out of its result");
  }

  @Override
  public boolean followsVectorizer() {
    return true;
  }

  @Override
  public Optional<WindowFunctionDef> match(Vertex vertex) {
    return matchAll(vertex).stream().findFirst();
  }

  @Override
  public List<WindowFunctionDef> matchAll(Vertex vertex) {
    return WindowOperators.of(vertex).stream()
        .flatMap(window -> WindowOperators.functions(window).stream())
        .filter(it -> vertex.admitsOwnOperators().holds() && moves(it) && kindOf(it) != null)
        .collect(Collectors.toList());
  }

  private static boolean moves(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    return frame.getWindowType() == WindowType.ROWS
        && !frame.isStartUnbounded()
        && !frame.isEndUnbounded()
        && !function.isDistinct();
  }

  /** A second argument is the older spelling of IGNORE NULLS. */
  private static MovingFrame.@Nullable Kind kindOf(WindowFunctionDef function) {
    GenericUDAFEvaluator hives = function.getWFnEval();
    if (hives instanceof GenericUDAFSum.GenericUDAFSumDouble) {
      return MovingFrame.Kind.SUM;
    }
    if (hives instanceof GenericUDAFAverage.GenericUDAFAverageEvaluatorDouble) {
      return MovingFrame.Kind.AVERAGE;
    }
    boolean picks =
        hives instanceof GenericUDAFFirstValue.GenericUDAFFirstValueEvaluator
            || hives instanceof GenericUDAFLastValue.GenericUDAFLastValueEvaluator;
    return picks && (!function.respectNulls() || function.getArgs().size() == 2)
        ? MovingFrame.Kind.PICK
        : null;
  }

  @Override
  public void apply(WindowFunctionDef function, Vertex vertex) {
    vertex.shipOwnClasses();
    function.setWFnEval(
        new MovingFrame(function.getWFnEval(), Objects.requireNonNull(kindOf(function))));
  }
}
