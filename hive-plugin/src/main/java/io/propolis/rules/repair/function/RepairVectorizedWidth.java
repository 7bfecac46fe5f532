package io.propolis.rules.repair.function;

import io.propolis.api.ValueRepair;
import io.propolis.exec.repair.FittingDecimal;
import io.propolis.exec.repair.NarrowedValue;
import io.propolis.hive.modes.Family;
import io.propolis.hive.modes.FunctionCall;
import io.propolis.hive.modes.OperatorParts;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.CastLongToDecimal64;
import org.apache.hadoop.hive.ql.exec.vector.expressions.ConstantVectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.ConvertDecimal64ToDecimal;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.HiveDecimalUtils;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Has vectorized casts, and arithmetic on FLOATs, give values that fit their type. {@code CAST(0.1D
 * AS FLOAT)} keeps the digits of the DOUBLE there, {@code CAST(300 AS TINYINT)} stays 300, and a
 * short decimal column keeps its scale, until the value is shuffled or written.
 *
 * <p>Sums and products of INTs keep their 64 bits. Cutting them as row mode does would turn a right
 * {@code sum(a * b)} into a wrong one.
 */
public final class RepairVectorizedWidth extends WovenRepair implements ValueRepair {
  public RepairVectorizedWidth() {
    super(
        "Has vectorized casts and FLOAT arithmetic give values that fit their type",
        JoinPoint.ql("optimizer.physical.Vectorizer", "vectorizeSelectOperator", Selecting.class),
        JoinPoint.ql(
            "exec.vector.VectorizationContext", "getGenericUdfVectorExpression", Built.class));
  }

  /** The functions whose results are shuffled or written at once, which narrows them too. */
  private static final class Results {
    final Set<GenericUDF> functions = Collections.newSetFromMap(new IdentityHashMap<>());

    static Results in(Statement statement) {
      return statement.state(Results.class, unused -> new Results());
    }
  }

  /** Takes a select that Hive is about to vectorize. */
  public static void note(Operator<?> select) {
    if (select.getNumChild() > 0
        && (OperatorParts.onlyFeedsFiles(select) || OperatorParts.onlyFeedsShuffles(select))) {
      for (ExprNodeDesc value : ((SelectDesc) select.getConf()).getColList()) {
        if (value instanceof ExprNodeGenericFuncDesc) {
          Statement.current()
              .ifPresent(
                  it ->
                      Results.in(it)
                          .functions
                          .add(((ExprNodeGenericFuncDesc) value).getGenericUDF()));
        }
      }
    }
  }

  /** Returns what is to run in place of Hive's vectorized code for a call. */
  public static VectorExpression narrowed(
      VectorizationContext context, ExprNodeGenericFuncDesc call, VectorExpression built)
      throws HiveException {
    Statement statement = Statement.current().orElseThrow(IllegalStateException::new);
    TypeInfo type = call.getTypeInfo();
    boolean isResult = Results.in(statement).functions.contains(call.getGenericUDF());
    if (built.getOutputColumnNum() < 0
        || built instanceof ConstantVectorExpression
        || !isTooWide(new FunctionCall(call), built)
        || (isResult && !(type instanceof DecimalTypeInfo))
        || !statement.admitsOwnClasses()
        || !acts(RepairVectorizedWidth.class)) {
      return built;
    }
    statement.shipOwnClasses();
    String repair = RepairVectorizedWidth.class.getSimpleName();
    if (built instanceof CastLongToDecimal64) {
      return new FittingDecimal(repair, (CastLongToDecimal64) built);
    }
    VectorExpression wide = built;
    if (built instanceof ConvertDecimal64ToDecimal) {
      wide =
          context.wrapWithDecimal64ToDecimalConversion(
              context.getVectorExpression(call.getChildren().get(0)));
    }
    return new NarrowedValue(repair, wide, type, context.allocateScratchColumn(type), !isResult);
  }

  private static boolean isTooWide(FunctionCall call, VectorExpression built) {
    if (call.operands.isEmpty()) {
      return false;
    }
    TypeInfo from = call.operands.get(0).getTypeInfo();
    TypeInfo to = call.call.getTypeInfo();
    switch (call.name()) {
      case "ToByte":
      case "ToShort":
      case "ToInteger":
        return call.takes(Family.BIGINT, Family.FLOAT, Family.DOUBLE)
            || NarrowedValue.bitsOf(from) > NarrowedValue.bitsOf(to);
      case "ToFloat":
        return call.takes(Family.DOUBLE);
      case "ToDecimal":
        return (built instanceof ConvertDecimal64ToDecimal || built instanceof CastLongToDecimal64)
            && !holds((DecimalTypeInfo) to, from);
      default:
        return call.result() == Family.FLOAT
            && call.name().matches("Plus|Minus|Multiply|PosMod|B?Round");
    }
  }

  /** Takes a decimal or an integer as the narrow type. */
  private static boolean holds(DecimalTypeInfo wide, TypeInfo narrow) {
    int scale = HiveDecimalUtils.getScaleForType((PrimitiveTypeInfo) narrow);
    return wide.scale() >= scale
        && wide.precision() - wide.scale()
            >= HiveDecimalUtils.getPrecisionForType((PrimitiveTypeInfo) narrow) - scale;
  }

  static final class Selecting {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) Operator<?> select) {
      note(select);
    }
  }

  static final class Built {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This VectorizationContext context,
        @Advice.Argument(0) GenericUDF function,
        @Advice.Argument(1) @Nullable List<ExprNodeDesc> operands,
        @Advice.Argument(3) TypeInfo type,
        @Advice.Return(readOnly = false) @Nullable VectorExpression built)
        throws HiveException {
      if (built != null && operands != null) {
        built = narrowed(context, new ExprNodeGenericFuncDesc(type, function, operands), built);
      }
    }
  }
}
