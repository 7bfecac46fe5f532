package io.propolis.rules.physical;

import io.propolis.api.PhysicalRule;
import io.propolis.api.Verdict;
import io.propolis.api.Vertex;
import io.propolis.api.plan.FunctionProperty;
import io.propolis.rules.common.WindowOperators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.util.Pair;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/**
 * Runs a running total, a moving sum or a {@code lag} with Hive's row operator.
 *
 * <p>A reducer hands the vectorized operator one batch for each value of the order keys, so mostly
 * batches of one row. Unless every function can be computed as they arrive, the operator copies
 * each to a buffer of 25 batches, spills that to a file whenever it is full, and reads the files
 * again for each frame. The row operator keeps 25,000 rows in memory, and streams most frames.
 *
 * <p>So row mode pays if a function is buffered and the window has an order of its own. It loses
 * where the row operator goes through the frame again for each row, and where statistics show so
 * few values of the order keys that nothing is spilled. The rest of the vertex runs in row mode
 * too, which costs little, since it would get the same small batches.
 */
final class RunWindowInRowMode extends PhysicalRule<Pair<Vertex, PTFOperator>> {
  private static final List<String> NEIGHBOURS = Arrays.asList("lag", "lead");
  private static final List<String> TOTALS = Arrays.asList("sum", "avg", "count");

  /** The default of {@code hive.vectorized.ptf.max.memory.buffering.batch.count}. */
  private static final int BUFFERED_BATCHES = 25;

  RunWindowInRowMode() {
    super(PhysicalRules.FAMILY, "Runs running totals, moving sums and lag in row mode");
  }

  @Override
  public Optional<Pair<Vertex, PTFOperator>> match(Vertex vertex) {
    return WindowOperators.vectorized(vertex)
        .filter(window -> !ownOrder(window).isEmpty())
        .filter(
            window ->
                !WindowOperators.functions(window).stream()
                    .allMatch(RunWindowInRowMode::isStreamed))
        .map(window -> Pair.of(vertex, window));
  }

  private static List<ExprNodeDesc> ownOrder(PTFOperator window) {
    List<ExprNodeDesc> partition = WindowOperators.partitionKeys(window);
    List<ExprNodeDesc> order = new ArrayList<>(WindowOperators.orderKeys(window));
    order.removeIf(key -> ExprNodeDescUtils.indexOf(key, partition) >= 0);
    return order;
  }

  /** Returns whether the vectorized operator computes a function as the batches arrive. */
  private static boolean isStreamed(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    return FunctionProperty.RANKING.names().contains(WindowOperators.nameOf(function))
        || (frame.isStartUnbounded()
            && (WindowOperators.nameOf(function).equals("first_value")
                || (frame.getWindowType() == WindowType.ROWS && frame.getEnd().isCurrentRow())));
  }

  @Override
  public Verdict correct(Pair<Vertex, PTFOperator> shape) {
    return shape.left.keepsRowsInRowMode();
  }

  @Override
  public Verdict pays(Pair<Vertex, PTFOperator> shape) {
    PTFOperator window = shape.right;
    return Verdict.require(
            WindowOperators.functions(window).stream()
                .allMatch(RunWindowInRowMode::isLinearInRowMode),
            "the row operator would go through the frame again for each row")
        .and(() -> mostOrderValues(window) > BUFFERED_BATCHES, "the order keys have few values");
  }

  private static boolean isLinearInRowMode(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    String name = WindowOperators.nameOf(function);
    return FunctionProperty.RANKING.names().contains(name)
        || NEIGHBOURS.contains(name)
        || (frame.isStartUnbounded() && frame.isEndUnbounded())
        || (frame.getWindowType() == WindowType.ROWS
            ? !frame.isEndUnbounded()
            : TOTALS.contains(name) && !function.isDistinct());
  }

  /** Returns infinity unless gathered statistics say otherwise. */
  private static double mostOrderValues(PTFOperator window) {
    org.apache.hadoop.hive.ql.plan.Statistics input =
        window.getParentOperators().isEmpty()
            ? null
            : window.getParentOperators().get(0).getStatistics();
    double values = 1;
    for (ExprNodeDesc key : ownOrder(window)) {
      ColStatistics column =
          input != null && key instanceof ExprNodeColumnDesc
              ? input.getColumnStatisticsFromColName(((ExprNodeColumnDesc) key).getColumn())
              : null;
      boolean known = column != null && !column.isEstimated() && column.getCountDistint() > 0;
      values *= column != null && known ? column.getCountDistint() : Double.POSITIVE_INFINITY;
    }
    return values;
  }

  @Override
  public void apply(Pair<Vertex, PTFOperator> shape, Vertex vertex) {
    vertex.runInRowMode();
  }
}
