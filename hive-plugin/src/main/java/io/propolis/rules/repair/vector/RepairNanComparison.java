package io.propolis.rules.repair.vector;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.ValueRepair;
import io.propolis.hive.statement.AdaptedCalls;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;

/**
 * Has vectorized comparisons take NaN for the greatest number and equal to itself, as Hive's row
 * mode, its sorting and its grouping do. They use Java's operators, for which {@code NaN > 1} is
 * false.
 *
 * <p>The vectorizer is handed the forms of {@link NanOrder}. The operators keep their own
 * expressions, so estimates and the predicates that go to ORC and Parquet stay as they are. Where
 * there is no such form, the comparison is one of the {@link AdaptedCalls}.
 */
public final class RepairNanComparison extends WovenRepair implements ValueRepair {
  public RepairNanComparison() {
    super(
        "Compares NaN in vectorized mode as in row mode",
        JoinPoint.ql(
            "exec.vector.VectorizationContext",
            named("getVectorExpression").and(takesArguments(2)),
            Vectorizing.class));
  }

  /** Returns the expression to vectorize. Hive asks again for each of its operands. */
  public static ExprNodeDesc ordered(ExprNodeDesc expression) {
    if (!(expression instanceof ExprNodeGenericFuncDesc) || expression.getChildren() == null) {
      return expression;
    }
    ExprNodeGenericFuncDesc call = NanOrder.callOf(expression);
    GenericUDF function = call.getGenericUDF();
    if (AdaptedCalls.has(function)) {
      return expression;
    }
    Optional<ExprNodeDesc> form = NanOrder.of(expression);
    if (form.isPresent()) {
      return acts(RepairNanComparison.class) ? form.get() : expression;
    }
    if (NanOrder.needsRowMode(function, call.getChildren()) && acts(RepairNanComparison.class)) {
      AdaptedCalls.add(function);
    }
    return expression;
  }

  static final class Vectorizing {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) ExprNodeDesc expression) {
      expression = ordered(expression);
    }
  }
}
