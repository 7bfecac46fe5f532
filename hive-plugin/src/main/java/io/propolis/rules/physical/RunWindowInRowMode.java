package io.propolis.rules.physical;

import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.VectorPTFDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/**
 * Runs a running total, a moving average or a {@code lag} with Hive's row operator.
 *
 * <p>A reducer hands the vectorized operator one batch for each value of the order keys, so mostly
 * batches of one row. Unless every function can be computed as they arrive, the operator copies each
 * to a buffer of 25 batches, spills that to a file whenever it is full, and reads the files again for
 * each frame. The row operator keeps 25,000 rows in memory, and streams most frames.
 *
 * <p>So row mode pays if a function is buffered and the window has an order of its own. It loses
 * where the row operator goes through the frame again for each row, and where statistics show so few
 * values of the order keys that nothing is spilled. The rest of the vertex runs in row mode too, which
 * costs little, since it would get the same small batches.
 */
final class RunWindowInRowMode extends PhysicalRule<PTFOperator> {
  private static final List<String> RANKINGS = Arrays.asList("row_number", "rank", "dense_rank");
  private static final List<String> NEIGHBOURS = Arrays.asList("lag", "lead");
  private static final List<String> TOTALS = Arrays.asList("sum", "avg", "count");
  private static final List<String> EXTREMA = Arrays.asList("min", "max");

  /** The default of {@code hive.vectorized.ptf.max.memory.buffering.batch.count}. */
  private static final int BUFFERED_BATCHES = 25;

  RunWindowInRowMode() {
    super(PhysicalRules.FAMILY, "Runs running totals, moving averages and lag in row mode");
  }

  @Override
  public Optional<PTFOperator> match(Vertex vertex) {
    return WindowOperators.vectorized(vertex)
        .filter(window -> !ownOrder(window).isEmpty())
        .filter(window -> functions(window).stream().allMatch(RunWindowInRowMode::isVectorized))
        .filter(window -> !functions(window).stream().allMatch(RunWindowInRowMode::isStreamed));
  }

  private static List<WindowFunctionDef> functions(PTFOperator window) {
    return WindowOperators.definition(window).getWindowFunctions();
  }

  private static List<ExprNodeDesc> ownOrder(PTFOperator window) {
    List<ExprNodeDesc> partition = WindowOperators.partitionKeys(window);
    List<ExprNodeDesc> order = new ArrayList<>(WindowOperators.orderKeys(window));
    order.removeIf(key -> ExprNodeDescUtils.indexOf(key, partition) >= 0);
    return order;
  }

  private static String nameOf(WindowFunctionDef function) {
    return function.getName().toLowerCase(Locale.ROOT);
  }

  /** Tells the functions and frames that Hive has a vectorized form of. */
  private static boolean isVectorized(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    String name = nameOf(function);
    if (!VectorPTFDesc.supportedFunctionsMap.containsKey(name)) {
      return false;
    }
    return frame.getWindowType() == WindowType.RANGE
        ? frame.getEnd().isCurrentRow()
        : frame.isEndUnbounded() || (frame.getEnd().isCurrentRow() && isRunning(name));
  }

  private static boolean isRunning(String name) {
    return name.equals("sum") || name.equals("avg") || EXTREMA.contains(name);
  }

  /** Tells the functions that the vectorized operator computes as the batches arrive. */
  private static boolean isStreamed(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    return RANKINGS.contains(nameOf(function))
        || (frame.isStartUnbounded()
            && (nameOf(function).equals("first_value")
                || (frame.getWindowType() == WindowType.ROWS && frame.getEnd().isCurrentRow())));
  }

  @Override
  public Verdict correct(PTFOperator window) {
    return Verdict.require(
        !FloatingPoint.isComparedBelow(window),
        "a floating-point value is compared, and the two modes disagree on NaN");
  }

  @Override
  public Verdict pays(PTFOperator window) {
    return Verdict.require(
            functions(window).stream().allMatch(RunWindowInRowMode::isLinearInRowMode),
            "the row operator would go through the frame again for each row")
        .and(() -> mostOrderValues(window) > BUFFERED_BATCHES, "the order keys have few values");
  }

  private static boolean isLinearInRowMode(WindowFunctionDef function) {
    WindowFrameDef frame = function.getWindowFrame();
    String name = nameOf(function);
    return RANKINGS.contains(name)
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
  public void apply(PTFOperator window, Vertex vertex) {
    vertex.runInRowMode();
  }
}
