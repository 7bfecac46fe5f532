package io.propolis.rules.repair.function;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.ValueRepair;
import io.propolis.exec.function.ShortcutExpression;
import io.propolis.exec.repair.CheckedCall;
import io.propolis.hive.modes.Family;
import io.propolis.hive.modes.FunctionCall;
import io.propolis.hive.statement.AdaptedCalls;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Owner;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.Mode;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.jspecify.annotations.Nullable;

/**
 * A repair of vectorized functions that are wrong on some values. It puts a {@link CheckedCall}
 * around Hive's expression. The operators keep their own expressions, so estimates and the
 * predicates that go to ORC and Parquet stay as they are.
 *
 * <p>Where tasks cannot load our classes, as on LLAP, a call that is doubtful on all rows goes to
 * {@code VectorUDFAdaptor}, and the others stay as they are.
 */
public abstract class CheckingRepair extends WovenRepair implements ValueRepair {
  CheckingRepair(String summary, JoinPoint... others) {
    super(
        summary,
        ArrayUtils.add(
            others,
            JoinPoint.ql(
                "exec.vector.VectorizationContext",
                named("getVectorExpression").and(takesArguments(2)),
                Vectorizing.class)));
  }

  abstract Doubts doubts(FunctionCall call);

  /** Returns what is to run for a call, or null to let Hive build it. */
  @Nullable VectorExpression build(
      Statement statement, VectorizationContext context, FunctionCall call, Mode mode)
      throws HiveException {
    Doubts doubts = doubts(call);
    if (doubts.isEmptyFor(call.operands)) {
      return null;
    }
    if (!statement.admitsOwnClasses()) {
      return withoutOwnClasses(context, call, mode, doubts);
    }
    if (!acts(getClass())) {
      return null;
    }
    statement.shipOwnClasses();
    FlatCall flat = new FlatCall(context, call.call, false);
    VectorExpression original = vectorize(statement, flat, mode);
    if (original instanceof ShortcutExpression) {
      ((ShortcutExpression) original).reviseOriginal(it -> checked(flat, doubts, it));
      return flat.withOperands(original);
    }
    boolean hasOwnColumn =
        Arrays.stream(flat.columns()).noneMatch(it -> it == original.getOutputColumnNum());
    return hasOwnColumn ? flat.withOperands(checked(flat, doubts, original)) : null;
  }

  /** The same, for a doubtful call where tasks cannot load our classes. */
  @Nullable VectorExpression withoutOwnClasses(
      VectorizationContext context, FunctionCall call, Mode mode, Doubts doubts)
      throws HiveException {
    if (doubts.coversAllRows && call.isAdaptable() && acts(getClass())) {
      AdaptedCalls.add(call.call.getGenericUDF());
    }
    return null;
  }

  /** Has Hive vectorize a flat call, which this repair then leaves alone, and others do not. */
  final VectorExpression vectorize(Statement statement, FlatCall flat, Mode mode)
      throws HiveException {
    Set<List<Object>> open = statement.state(OpenCalls.class, unused -> new OpenCalls()).calls;
    List<Object> key = keyOf(flat.call);
    open.add(key);
    try {
      return flat.vectorize(mode);
    } finally {
      open.remove(key);
    }
  }

  /** A call shares the instance of its function with its flat form, and with no other. */
  private List<Object> keyOf(ExprNodeGenericFuncDesc call) {
    return Arrays.asList(this, call.getGenericUDF());
  }

  /** Nothing converts a decimal that an expression of ours holds as a long. */
  private VectorExpression checked(FlatCall flat, Doubts doubts, VectorExpression original) {
    CheckedCall checked =
        new CheckedCall(
            entry().name(),
            RowModeRepair.repaired(flat.call),
            flat.columns(),
            doubts.coversAllRows ? null : doubts.ofOperands(flat.call.getChildren()),
            original);
    checked.setOutputDataTypePhysicalVariation(original.getOutputDataTypePhysicalVariation());
    return checked;
  }

  /** Returns what a repair has built for an expression, or null. */
  public static @Nullable VectorExpression built(
      Class<?> repair, VectorizationContext context, ExprNodeDesc expression, Mode mode)
      throws HiveException {
    if (!(expression instanceof ExprNodeGenericFuncDesc)
        || expression.getChildren() == null
        || expression.getChildren().stream().anyMatch(ExprNodeDynamicValueDesc.class::isInstance)) {
      return null;
    }
    CheckingRepair rule = (CheckingRepair) installed(repair);
    Statement statement = Statement.current().orElseThrow(IllegalStateException::new);
    ExprNodeGenericFuncDesc call = mergeNotBetween((ExprNodeGenericFuncDesc) expression);
    boolean isOpen =
        statement
            .state(OpenCalls.class, unused -> new OpenCalls())
            .calls
            .contains(rule.keyOf(call));
    boolean isCondition = mode == Mode.PROJECTION || Family.of(call) == Family.BOOLEAN;
    return isOpen || !isCondition
        ? null
        : rule.build(statement, context, new FunctionCall(call), mode);
  }

  /** The vectorizer makes one call of the two, and does not come by here for the inner one. */
  private static ExprNodeGenericFuncDesc mergeNotBetween(ExprNodeGenericFuncDesc call) {
    if (!(call.getGenericUDF() instanceof GenericUDFOPNot)
        || !(call.getChildren().get(0) instanceof ExprNodeGenericFuncDesc)) {
      return call;
    }
    ExprNodeGenericFuncDesc inner = (ExprNodeGenericFuncDesc) call.getChildren().get(0);
    if (!(inner.getGenericUDF() instanceof GenericUDFBetween)) {
      return call;
    }
    List<ExprNodeDesc> operands = new ArrayList<>(inner.getChildren());
    boolean isNegated = FunctionCall.constant(operands.get(0)).equals(Optional.of(true));
    operands.set(0, new ExprNodeConstantDesc(!isNegated));
    return new ExprNodeGenericFuncDesc(
        inner.getTypeInfo(), inner.getGenericUDF(), inner.getFuncText(), operands);
  }

  /** The calls that a repair has handed to Hive, each with that repair. */
  private static final class OpenCalls {
    final Set<List<Object>> calls = new HashSet<>();
  }

  static final class Vectorizing {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static @Nullable VectorExpression enter(
        @Owner Class<?> repair,
        @Advice.This VectorizationContext context,
        @Advice.Argument(0) ExprNodeDesc expression,
        @Advice.Argument(1) Mode mode)
        throws HiveException {
      return built(repair, context, expression, mode);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Enter @Nullable VectorExpression own,
        @Advice.Return(readOnly = false) VectorExpression result) {
      if (own != null) {
        result = own;
      }
    }
  }
}
