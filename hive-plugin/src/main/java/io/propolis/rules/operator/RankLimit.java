package io.propolis.rules.operator;

import io.propolis.exec.window.WindowCall;
import io.propolis.exec.window.Windowing;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;

/** Finds a filter such as {@code row_number() OVER … <= 10}, which leaves most rows of no use. */
final class RankLimit {
  /** The first operand of a BETWEEN without NOT. */
  private static final ExprNodeDesc FALSE = new ExprNodeConstantDesc(false);

  private RankLimit() {}

  /**
   * Notes the lowest such limit, if no function reads later rows. The filter stays.
   *
   * @param names starts with those of the functions
   */
  static void find(Operator<?> window, List<String> names, Windowing windowing) {
    if (!windowing.calls.stream().allMatch(RankLimit::looksBack)) {
      return;
    }
    for (Operator<?> reader = window; reader.getNumChild() == 1; ) {
      reader = reader.getChildOperators().get(0);
      if (reader instanceof FilterOperator) {
        for (ExprNodeDesc condition :
            ExprNodeDescUtils.split(((FilterOperator) reader).getConf().getPredicate())) {
          note(condition, window, reader, names, windowing);
        }
      }
      if (!(reader instanceof SelectOperator)) {
        return;
      }
    }
  }

  private static boolean looksBack(WindowCall call) {
    if (call.ranking != null) {
      return call.ranking.isCounted();
    }
    return call.pick == WindowCall.Pick.OFFSET
        ? call.amount <= 0
        : !call.frame.isRange && call.frame.end <= 0;
  }

  private static void note(
      ExprNodeDesc condition,
      Operator<?> window,
      Operator<?> filter,
      List<String> names,
      Windowing windowing) {
    if (!(condition instanceof ExprNodeGenericFuncDesc)) {
      return;
    }
    GenericUDF test = ((ExprNodeGenericFuncDesc) condition).getGenericUDF();
    List<ExprNodeDesc> operands = condition.getChildren();
    ExprNodeDesc column = operands.get(0);
    List<ExprNodeDesc> bounds = operands.subList(1, operands.size());
    if (test instanceof GenericUDFBetween && FALSE.isSame(column)) {
      column = operands.get(1);
      bounds = operands.subList(3, 4);
    } else if (!(test instanceof GenericUDFOPEqual
        || test instanceof GenericUDFOPEqualOrLessThan
        || test instanceof GenericUDFOPLessThan
        || test instanceof GenericUDFIn)) {
      return;
    }
    long limit = bounds.stream().mapToLong(RankLimit::valueOf).max().orElse(Long.MAX_VALUE);
    int index = Lineage.outputOf(window, column, filter).map(names::indexOf).orElse(-1);
    if (index >= 0
        && index < windowing.calls.size()
        && windowing.calls.get(index).ranking != null
        && limit < (windowing.limited == null ? Long.MAX_VALUE : windowing.limit)) {
      windowing.limited = windowing.calls.get(index).ranking;
      windowing.limit = limit - (test instanceof GenericUDFOPLessThan ? 1 : 0);
    }
  }

  private static long valueOf(ExprNodeDesc bound) {
    Object value =
        bound instanceof ExprNodeConstantDesc ? ((ExprNodeConstantDesc) bound).getValue() : null;
    return value instanceof Integer ? (Integer) value : Long.MAX_VALUE;
  }
}
