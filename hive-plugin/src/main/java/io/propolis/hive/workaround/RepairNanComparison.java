package io.propolis.hive.workaround;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.Repair;
import io.propolis.hive.install.JoinPoint;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.jspecify.annotations.Nullable;

/**
 * Has vectorized comparisons take NaN for the greatest number and equal to itself, as Hive's row
 * mode, its sorting and its grouping do. They use Java's operators, for which {@code NaN > 1} is
 * false.
 *
 * <p>The vectorizer is handed the forms of {@link NanOrder}. The operators keep their own
 * expressions, so estimates and the predicates that go to ORC and Parquet stay as they are. Where
 * there is no such form, the vectorizer is told that it has no class for the comparison. It then
 * has {@code VectorUDFAdaptor} compute that one call by its row-mode function.
 */
// Assigning to a parameter is how advice replaces an argument.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
public final class RepairNanComparison extends Workaround implements Repair {
  private static final String CONTEXT = "exec.vector.VectorizationContext";

  public RepairNanComparison() {
    super(Scope.EVERY_PLAN, "Compares NaN in vectorized mode as in row mode");
  }

  @Override
  public List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql(CONTEXT, "getGenericUdfVectorExpression", Choosing.class),
        JoinPoint.ql(
            CONTEXT, named("getVectorExpression").and(takesArguments(2)), Vectorizing.class));
  }

  /** Returns the expression to vectorize. Hive asks again for each of its operands. */
  public static ExprNodeDesc ordered(ExprNodeDesc expression) {
    return NanOrder.of(expression).filter(it -> acts(RepairNanComparison.class)).orElse(expression);
  }

  /** Returns whether a call is to be left to the adaptor. */
  public static boolean isAdapted(GenericUDF function, @Nullable List<ExprNodeDesc> operands) {
    return operands != null
        && NanOrder.needsRowMode(function, operands)
        && acts(RepairNanComparison.class);
  }

  static final class Choosing {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Argument(0) GenericUDF function,
        @Advice.Argument(1) @Nullable List<ExprNodeDesc> operands) {
      return isAdapted(function, operands);
    }
  }

  static final class Vectorizing {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) ExprNodeDesc expression) {
      expression = ordered(expression);
    }
  }
}
