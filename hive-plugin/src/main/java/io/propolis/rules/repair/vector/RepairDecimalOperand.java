package io.propolis.rules.repair.vector;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.weave.Current.Slot;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IDecimalInExpr;
import org.apache.hadoop.hive.ql.exec.vector.expressions.IfExprCondExprBase;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorCoalesce;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.gen.DecimalColDivideDecimalScalar;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the operands of {@code amount * CASE WHEN … THEN 0.85 ELSE 1.25 END} in their places.
 *
 * <p>Hive's vectorizer computes a decimal of up to 18 digits as a long. A function of full decimals
 * needs such an operand converted. Hive sees to that afterwards, and only in a projection or a
 * filter: it builds the function anew from its computed operands alone. Columns and constants are
 * lost on the way, so the function reads other columns, or fails.
 *
 * <p>Wherever that would go wrong or not happen, the operand is converted as soon as it has been
 * built. And where Hive builds a function that cannot take its operands at all, such as an IF of
 * longs over a full decimal, it is made to try its next way. The vertex stays vectorized.
 *
 * <p>The next way builds the operands again, and each of them would try both ways too. So a way
 * that has failed is remembered, and is not tried again.
 */
public final class RepairDecimalOperand extends WovenRepair {
  private static final String CONTEXT = "exec.vector.VectorizationContext";
  private static final String VECTORIZER = "optimizer.physical.Vectorizer";
  private static final Slot<Frame> FRAME = new Slot<>(Frame.class);

  public RepairDecimalOperand() {
    super(
        "Keeps a vectorized function of decimals from reading wrong operands",
        JoinPoint.ql(VECTORIZER, "vectorizeSelectOperator", RebuildingOperator.class),
        JoinPoint.ql(VECTORIZER, "vectorizeFilterOperator", RebuildingOperator.class),
        JoinPoint.ql(CONTEXT, "createVectorExpression", VectorFunction.class),
        JoinPoint.ql(CONTEXT, "createDecimal64VectorExpression", LongFunction.class),
        JoinPoint.ql(CONTEXT, "doGetIfExpression", Choice.class),
        JoinPoint.ql(CONTEXT, "getCoalesceExpression", Coalesce.class),
        JoinPoint.ql(CONTEXT, "getCustomUDFExpression", RowFunction.class),
        JoinPoint.ql(CONTEXT, named("getVectorExpression").and(takesArguments(2)), Operand.class));
  }

  @Override
  public String ticket() {
    return "HIVE-28329";
  }

  /** One of the nested calls in which Hive vectorizes an operator, a function or an operand. */
  public static final class Frame {
    private final @Nullable Frame outer;

    /** Whether Hive is going to rebuild the functions of this operator. */
    private final boolean rebuilds;

    /** The operands that must be full decimals at once. */
    private final List<ExprNodeDesc> early;

    /** The ways that have failed so far, in all the frames of one operator or expression. */
    private final Set<List<Object>> deadEnds;

    private Frame(@Nullable Frame outer, boolean rebuilds, List<ExprNodeDesc> early) {
      this.outer = outer;
      this.rebuilds = rebuilds;
      this.early = early;
      deadEnds = outer == null ? new HashSet<>() : outer.deadEnds;
    }

    public void close() {
      FRAME.set(outer);
    }
  }

  private static Frame open(boolean rebuilds, List<ExprNodeDesc> early) {
    Frame outer = FRAME.get();
    Frame frame = new Frame(outer, rebuilds || (outer != null && outer.rebuilds), early);
    FRAME.set(frame);
    return frame;
  }

  public static Frame openOperator() {
    return open(true, Collections.emptyList());
  }

  public static Frame openOperand() {
    return open(false, Collections.emptyList());
  }

  /** Starts a function that has a vectorized class, which takes no decimal as a long. */
  public static Frame openVectorFunction(
      VectorizationContext context, Class<?> function, @Nullable List<ExprNodeDesc> operands)
      throws HiveException {
    List<ExprNodeDesc> early = new ArrayList<>();
    if (operands != null && !(isRebuilding() && survivesRebuilding(context, function, operands))) {
      operands.stream().filter(RepairDecimalOperand::isComputed).forEach(early::add);
    }
    return open(false, early);
  }

  /**
   * Starts a function that runs row by row. It takes either kind of decimal, but a rebuilding puts
   * the first computed operand first, whatever its place was.
   */
  public static Frame openRowFunction(ExprNodeGenericFuncDesc call) {
    List<ExprNodeDesc> operands = call.getChildren();
    List<ExprNodeDesc> early = new ArrayList<>();
    if (isRebuilding() && !operands.stream().allMatch(RepairDecimalOperand::isComputed)) {
      int first = 0;
      while (isComputed(operands.get(first))) {
        first++;
      }
      early.addAll(operands.subList(first, operands.size()));
      early.removeIf(operand -> !isComputed(operand));
    }
    return open(false, early);
  }

  private static boolean isRebuilding() {
    Frame frame = FRAME.get();
    return frame != null && frame.rebuilds;
  }

  private static boolean isComputed(ExprNodeDesc operand) {
    return operand instanceof ExprNodeGenericFuncDesc;
  }

  /**
   * The list of an IN is not among its operands. Of all constants, Hive keeps only a divisor. And
   * it does not rebuild a comparison that filters rows.
   */
  private static boolean survivesRebuilding(
      VectorizationContext context, Class<?> function, List<ExprNodeDesc> operands)
      throws HiveException {
    for (ExprNodeDesc operand : operands) {
      if (!isComputed(operand) && !isConvertedColumn(context, operand)) {
        return function == DecimalColDivideDecimalScalar.class;
      }
    }
    return !IDecimalInExpr.class.isAssignableFrom(function)
        && !function.getSimpleName().startsWith("FilterDecimal");
  }

  private static boolean isConvertedColumn(VectorizationContext context, ExprNodeDesc operand)
      throws HiveException {
    return operand instanceof ExprNodeColumnDesc
        && operand.getTypeInfo() instanceof DecimalTypeInfo
        && context.getDataTypePhysicalVariation(
                context.getInputColumnIndex(((ExprNodeColumnDesc) operand).getColumn()))
            == DataTypePhysicalVariation.DECIMAL_64;
  }

  /** Returns what the function around an operand is to read. */
  public static VectorExpression converted(
      VectorizationContext context, Frame frame, ExprNodeDesc operand, VectorExpression built)
      throws HiveException {
    return isLong(built)
            && frame.outer != null
            && frame.outer.early.contains(operand)
            && acts(RepairDecimalOperand.class)
        ? context.wrapWithDecimal64ToDecimalConversion(built)
        : built;
  }

  /** Returns whether Hive is about to build a function in a way that has failed before. */
  public static boolean isDeadEnd(Class<?> way, List<ExprNodeDesc> operands) {
    Frame frame = FRAME.get();
    return frame != null
        && !frame.deadEnds.isEmpty()
        && frame.deadEnds.contains(nameOf(way, operands));
  }

  /** Returns what Hive has built in some way, and notes if that is nothing. */
  public static @Nullable VectorExpression noted(
      Class<?> way, List<ExprNodeDesc> operands, @Nullable VectorExpression function) {
    if (function == null) {
      noteDeadEnd(way, operands);
    }
    return function;
  }

  /**
   * Hive first tries an IF that computes only the branch it takes, which needs branches of one
   * kind. Otherwise it goes on to the class that it would also find if it were told of none.
   */
  public static void noteChoice(List<ExprNodeDesc> operands, @Nullable VectorExpression function) {
    if (!(function instanceof IfExprCondExprBase)
        && operands.get(1).getTypeInfo() instanceof DecimalTypeInfo
        && operands.stream().noneMatch(ExprNodeDescUtils::isNullConstant)) {
      noteDeadEnd(IfExprCondExprBase.class, operands);
    }
  }

  private static void noteDeadEnd(Class<?> way, List<ExprNodeDesc> operands) {
    Frame frame = FRAME.get();
    if (frame != null && isInForce(RepairDecimalOperand.class)) {
      frame.deadEnds.add(nameOf(way, operands));
    }
  }

  /** Goes by the operands' text, since Hive wraps them in new casts each time. */
  private static List<Object> nameOf(Class<?> way, List<ExprNodeDesc> operands) {
    List<Object> name = new ArrayList<>(Collections.singleton(way));
    operands.forEach(operand -> name.add(operand.getExprString()));
    return name;
  }

  /** Returns a function of longs, or null if one of its operands has turned out a full decimal. */
  public static @Nullable VectorExpression ofLongs(@Nullable VectorExpression function) {
    return function != null && hasDecimal(function, false) && acts(RepairDecimalOperand.class)
        ? null
        : function;
  }

  /** Returns a COALESCE, or null if its operands are of both kinds, and are going to stay so. */
  public static @Nullable VectorExpression ofOneKind(@Nullable VectorExpression function) {
    return function != null
            && !isRebuilding()
            && hasDecimal(function, true)
            && hasDecimal(function, false)
            && acts(RepairDecimalOperand.class)
        ? null
        : function;
  }

  private static boolean hasDecimal(VectorExpression function, boolean asLong) {
    VectorExpression[] operands = function.getChildExpressions();
    return operands != null
        && Arrays.stream(operands)
            .anyMatch(
                it -> it.getOutputTypeInfo() instanceof DecimalTypeInfo && isLong(it) == asLong);
  }

  private static boolean isLong(VectorExpression value) {
    return value.getOutputDataTypePhysicalVariation() == DataTypePhysicalVariation.DECIMAL_64;
  }

  static final class LongFunction {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(
        @Advice.Argument(0) Class<?> way, @Advice.Argument(1) List<ExprNodeDesc> operands) {
      return isDeadEnd(way, operands);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Class<?> way,
        @Advice.Argument(1) List<ExprNodeDesc> operands,
        @Advice.Return(readOnly = false) @Nullable VectorExpression function) {
      function = noted(way, operands, ofLongs(function));
    }
  }

  static final class Choice {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(1) List<ExprNodeDesc> operands) {
      return isDeadEnd(IfExprCondExprBase.class, operands);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) List<ExprNodeDesc> operands,
        @Advice.Return @Nullable VectorExpression function) {
      noteChoice(operands, function);
    }
  }

  static final class Coalesce {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(0) List<ExprNodeDesc> operands) {
      return isDeadEnd(VectorCoalesce.class, operands);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) List<ExprNodeDesc> operands,
        @Advice.Return(readOnly = false) @Nullable VectorExpression function) {
      function = noted(VectorCoalesce.class, operands, ofOneKind(function));
    }
  }

  static final class RebuildingOperator {
    @Advice.OnMethodEnter
    static Frame enter() {
      return openOperator();
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Frame frame) {
      frame.close();
    }
  }

  static final class VectorFunction {
    @Advice.OnMethodEnter
    static Frame enter(
        @Advice.This VectorizationContext context,
        @Advice.Argument(0) Class<?> function,
        @Advice.Argument(1) @Nullable List<ExprNodeDesc> operands)
        throws HiveException {
      return openVectorFunction(context, function, operands);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Frame frame) {
      frame.close();
    }
  }

  static final class RowFunction {
    @Advice.OnMethodEnter
    static Frame enter(@Advice.Argument(0) ExprNodeGenericFuncDesc call) {
      return openRowFunction(call);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Frame frame) {
      frame.close();
    }
  }

  static final class Operand {
    @Advice.OnMethodEnter
    static Frame enter() {
      return openOperand();
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.This VectorizationContext context,
        @Advice.Enter Frame frame,
        @Advice.Argument(0) ExprNodeDesc operand,
        @Advice.Return(readOnly = false) @Nullable VectorExpression built)
        throws HiveException {
      frame.close();
      if (built != null) {
        built = converted(context, frame, operand, built);
      }
    }
  }
}
