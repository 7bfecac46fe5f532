package io.propolis.rules.repair.order;

import io.propolis.hive.modes.RowOperators;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCoalesce;

/**
 * Has MIN, MAX and comparisons order strings by their UTF-8 bytes, as ORDER BY and all vectorized
 * operators do. In row mode, two {@link JavaStrings} are compared by their UTF-16 units, which puts
 * the characters beyond U+FFFF before those from U+E000.
 *
 * <p>The repair wraps such an operand in a COALESCE of one argument, which gives bytes, inside an
 * array or struct too. It does so once the tasks are complete: then nothing simplifies that call,
 * and vectorized operators, which need none, are known.
 */
public final class RepairStringOrder extends WovenRepair {
  private static final Pattern EXTREMUM = Pattern.compile("min|max", Pattern.CASE_INSENSITIVE);

  /** Functions that order the elements of their first operand, or all their operands. */
  private static final Pattern ORDERS_OPERANDS =
      Pattern.compile("GenericUDF(Greatest|Least|SortArray(ByField)?|Array(Min|Max))");

  /** Here an operand of bytes, such as a constant, has the other converted. */
  private static final Pattern COMPARISON =
      Pattern.compile("GenericUDF(OP(EqualOr)?(Less|Greater)Than|Between)");

  public RepairStringOrder() {
    super(
        "Orders strings by their bytes in MIN, MAX and comparisons",
        JoinPoint.ql("parse.TaskCompiler", "compile", Compiled.class));
  }

  /** Edits the operators that run in row mode, in tasks or in the server's own fetch. */
  public static void edit(ParseContext context, List<Task<?>> tasks) {
    JavaStrings strings = new JavaStrings();
    for (Operator<?> operator : RowOperators.of(context, tasks)) {
      edit(operator, value -> strings.mayBeIn(value, operator));
    }
  }

  private static void edit(Operator<?> operator, Predicate<ExprNodeDesc> isJava) {
    if (operator instanceof FilterOperator) {
      edit(((FilterOperator) operator).getConf().getPredicate(), isJava);
    } else if (operator instanceof SelectOperator) {
      List<ExprNodeDesc> values = ((SelectOperator) operator).getConf().getColList();
      if (values != null) {
        values.forEach(value -> edit(value, isJava));
      }
    } else if (operator instanceof GroupByOperator) {
      GroupByDesc grouping = ((GroupByOperator) operator).getConf();
      grouping.getKeys().forEach(key -> edit(key, isJava));
      for (AggregationDesc function : grouping.getAggregators()) {
        function.getParameters().forEach(parameter -> edit(parameter, isJava));
        if (EXTREMUM.matcher(function.getGenericUDAFName()).matches() && !function.getDistinct()) {
          function.setParameters(asBytes(function.getParameters(), isJava));
        }
      }
    }
  }

  private static void edit(ExprNodeDesc expression, Predicate<ExprNodeDesc> isJava) {
    if (!(expression instanceof ExprNodeGenericFuncDesc) || expression.getChildren() == null) {
      return;
    }
    ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) expression;
    List<ExprNodeDesc> operands = call.getChildren();
    operands.forEach(operand -> edit(operand, isJava));
    String name = call.getGenericUDF().getClass().getSimpleName();
    if (ORDERS_OPERANDS.matcher(name).matches()
        || (COMPARISON.matcher(name).matches() && operands.stream().filter(isJava).count() > 1)) {
      call.setChildren(asBytes(operands, isJava));
    }
  }

  private static List<ExprNodeDesc> asBytes(
      List<ExprNodeDesc> values, Predicate<ExprNodeDesc> isJava) {
    List<ExprNodeDesc> converted = new ArrayList<>(values);
    converted.replaceAll(
        value ->
            isJava.test(value) && acts(RepairStringOrder.class)
                ? new ExprNodeGenericFuncDesc(
                    value.getTypeInfo(),
                    new GenericUDFCoalesce(),
                    "coalesce",
                    new ArrayList<>(Collections.singletonList(value)))
                : value);
    return converted;
  }

  static final class Compiled {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) ParseContext context, @Advice.Argument(1) List<Task<?>> tasks) {
      edit(context, tasks);
    }
  }
}
