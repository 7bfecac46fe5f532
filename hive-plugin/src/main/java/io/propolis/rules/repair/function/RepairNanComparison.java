package io.propolis.rules.repair.function;

import io.propolis.exec.repair.NumberDoubt;
import io.propolis.hive.modes.FunctionCall;
import io.propolis.hive.statement.AdaptedCalls;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.Mode;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.jspecify.annotations.Nullable;

/**
 * Has vectorized comparisons take NaN for the greatest number and equal to itself, as Hive's row
 * mode, its sorting and its grouping do. They use Java's operators, for which {@code NaN > 1} is
 * false.
 *
 * <p>Where tasks cannot load our classes, the vectorizer is handed a form of {@link NanOrder}. If
 * there is none, the comparison is one of the {@link AdaptedCalls}.
 */
public final class RepairNanComparison extends CheckingRepair {
  public RepairNanComparison() {
    super("Compares NaN in vectorized mode as in row mode");
  }

  @Override
  Doubts doubts(FunctionCall call) {
    if (!NanOrder.of(call.call).isPresent()) {
      return Doubts.NONE;
    }
    return call.operands.stream().anyMatch(NanOrder::isNan)
        ? Doubts.ALL_ROWS
        : Doubts.ofFloatingPoint(NumberDoubt.NAN);
  }

  @Override
  @Nullable VectorExpression withoutOwnClasses(
      VectorizationContext context, FunctionCall call, Mode mode, Doubts doubts)
      throws HiveException {
    GenericUDF function = call.call.getGenericUDF();
    Optional<ExprNodeDesc> form = NanOrder.of(call.call);
    if (AdaptedCalls.has(function) || !form.isPresent() || !acts(getClass())) {
      return null;
    }
    if (NanOrder.needsRowMode(function, call.operands)) {
      AdaptedCalls.add(function);
      return null;
    }
    return context.getVectorExpression(form.get(), mode);
  }
}
