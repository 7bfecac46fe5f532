package io.propolis.rules.repair.function;

import static io.propolis.hive.modes.Family.BIGINT;
import static io.propolis.hive.modes.Family.BOOLEAN;
import static io.propolis.hive.modes.Family.DATE;
import static io.propolis.hive.modes.Family.DECIMAL;
import static io.propolis.hive.modes.Family.DOUBLE;
import static io.propolis.hive.modes.Family.FLOAT;
import static io.propolis.hive.modes.Family.NESTED;
import static io.propolis.hive.modes.Family.SHORT_INTEGER;

import io.propolis.exec.repair.CallForEachRow;
import io.propolis.exec.repair.Doubt;
import io.propolis.exec.repair.NestedChoice;
import io.propolis.exec.repair.NumberDoubt;
import io.propolis.hive.modes.Family;
import io.propolis.hive.modes.FunctionCall;
import io.propolis.hive.statement.AdaptedCalls;
import io.propolis.hive.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.Mode;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * Has vectorized functions of numbers, dates and nested values give what row mode gives: {@code
 * trunc} of a date is 1970-01-01 there, {@code round(1e20)} is 2⁶³, and {@code pmod(x, 0)} fails.
 * It also makes up for the faults of {@code VectorUDFAdaptor}.
 *
 * <p>The other calls that it corrects:
 *
 * <ul>
 *   <li>A cast of a huge DOUBLE to INT, which is not limited to the range of INT.
 *   <li>{@code sqrt}, {@code ln} or {@code asin} of NaN, which give NULL, and {@code log(2, 0)},
 *       which gives -Infinity.
 *   <li>A map's index of another type, and NULL in an IN list of decimals, which fail.
 *   <li>An IF or CASE of arrays, maps or structs, which fails or returns other rows' elements.
 *   <li>An integer above 2²⁴ beside a FLOAT, a number compared with a DATE or BOOLEAN, and {@code
 *       murmur_hash} of INTs.
 *   <li>In the adaptor: a CHAR constant, which is padded to 255; a decimal constant of over 20
 *       digits, which is NULL; and a random function, which is called once for a batch.
 * </ul>
 */
public final class RepairVectorizedCall extends CheckingRepair {
  /** Vectorized code rounds by way of a long. A larger number has no fraction anyway. */
  private static final Doubt LARGE = NumberDoubt.beyond(1L << 52);

  /** So many days, added to any date, leave a date. */
  private static final int MAX_DAYS = 1 << 16;

  public RepairVectorizedCall() {
    super("Has vectorized functions of numbers, dates and nested values agree with row mode");
  }

  @Override
  @Nullable VectorExpression build(
      Statement statement, VectorizationContext context, FunctionCall call, Mode mode)
      throws HiveException {
    if (fails(call) && acts(getClass())) {
      AdaptedCalls.add(call.call.getGenericUDF());
    }
    boolean choosesNested = choosesNested(call);
    if (!(choosesNested || call.mayVaryForEqualOperands()) || !statement.admitsOwnClasses()) {
      return super.build(statement, context, call, mode);
    }
    if (mode == Mode.FILTER || !acts(getClass())) {
      return null;
    }
    statement.shipOwnClasses();
    if (choosesNested) {
      return choice(context, call);
    }
    FlatCall flat =
        new FlatCall(context, call.call, call.operands.stream().allMatch(FlatCall::isConstant));
    return flat.withOperands(
        new CallForEachRow(entry().name(), flat.columns(), vectorize(statement, flat, mode)));
  }

  /** Tells the calls for which Hive picks vectorized code that cannot take their operands. */
  private static boolean fails(FunctionCall call) {
    switch (call.name()) {
      case "Index":
        return call.operands.get(0).getTypeInfo() instanceof MapTypeInfo
            && !areAlike(
                Family.of(((MapTypeInfo) call.operands.get(0).getTypeInfo()).getMapKeyTypeInfo()),
                Family.of(call.operands.get(1)));
      case "Elt":
        return !Family.of(call.operands.get(0)).isInteger();
      case "PosMod":
        return Family.of(call.operands.get(0)).isInteger() && call.result().isIn(FLOAT, DOUBLE);
      case "In":
        return Family.of(call.operands.get(0)).isIn(DECIMAL, Family.BINARY) && hasOddConstant(call);
      case "Trunc":
        return call.hasOperand(DECIMAL);
      default:
        return false;
    }
  }

  private static boolean areAlike(Family one, Family other) {
    return one == other || (one.isInteger() && other.isInteger());
  }

  private static boolean choosesNested(FunctionCall call) {
    if (call.result() != NESTED || !call.name().matches("If|When")) {
      return false;
    }
    return call.operands.stream()
        .allMatch(
            it ->
                it.getTypeInfo().equals(call.call.getTypeInfo())
                    || Family.of(it) == BOOLEAN
                    || ExprNodeDescUtils.isNullConstant(it));
  }

  private VectorExpression choice(VectorizationContext context, FunctionCall call)
      throws HiveException {
    TypeInfo type = call.call.getTypeInfo();
    List<ExprNodeDesc> parts = new ArrayList<>(call.operands);
    if (parts.size() % 2 == 0) {
      parts.add(new ExprNodeConstantDesc(type, null));
    }
    for (int i = 0; i < parts.size(); i++) {
      if (ExprNodeDescUtils.isNullConstant(parts.get(i))) {
        boolean isCondition = i % 2 == 0 && i < parts.size() - 1;
        parts.set(
            i,
            new ExprNodeConstantDesc(isCondition ? TypeInfoFactory.booleanTypeInfo : type, null));
      }
    }
    return new NestedChoice(
        entry().name(),
        context.getVectorExpressions(parts),
        type,
        context.allocateScratchColumn(type));
  }

  @Override
  Doubts doubts(FunctionCall call) {
    if (call.hasConstantThatAdaptorChanges()) {
      return Doubts.ALL_ROWS;
    }
    if (call.isComparison()) {
      return ofComparison(call);
    }
    switch (call.name()) {
      case "Plus":
      case "Minus":
      case "Multiply":
      case "Mod":
        return call.result() == FLOAT ? ofIntegersAsFloats(call) : Doubts.NONE;
      case "PosMod":
        return Doubts.allRowsIf(
            call.constantText(1).filter(it -> it.matches("-?0(\\.0)?")).isPresent());
      case "Log":
        return call.operands.size() == 1
            ? Doubts.ofFloatingPoint(NumberDoubt.NOT_FINITE)
            : ofLogarithm(call);
      case "Ln":
      case "Log2":
      case "Log10":
      case "Sqrt":
      case "Asin":
      case "Acos":
        return Doubts.ofFloatingPoint(NumberDoubt.NOT_FINITE);
      case "Round":
      case "BRound":
        return Doubts.ofFloatingPoint(LARGE);
      case "Trunc":
        return ofTruncation(call);
      case "ToByte":
      case "ToShort":
      case "ToInteger":
        return Doubts.ofFloatingPoint(NumberDoubt.beyond(Integer.MAX_VALUE));
      case "DateAdd":
      case "DateSub":
        return ofIntegers(call, MAX_DAYS);
      case "Index":
        return call.operands.get(0).getTypeInfo() instanceof ListTypeInfo && call.hasOperand(BIGINT)
            ? ofIntegers(call, Integer.MAX_VALUE)
            : Doubts.NONE;
      case "MurmurHash":
        return Doubts.allRowsIf(
            call.operands.size() == 2
                && (call.hasOperand(SHORT_INTEGER) || call.hasOperand(BOOLEAN)));
      default:
        return Doubts.NONE;
    }
  }

  private static Doubts ofComparison(FunctionCall call) {
    List<ExprNodeDesc> compared = call.compared();
    Set<Family> families = compared.stream().map(Family::of).collect(Collectors.toSet());
    boolean hasNumber = families.stream().anyMatch(Family::isNumber);
    if ((hasNumber && (families.contains(BOOLEAN) || families.contains(DATE)))
        || (call.name().equals("Between") && hasOddConstant(call))) {
      return Doubts.ALL_ROWS;
    }
    return families.contains(FLOAT) ? ofIntegersAsFloats(call) : Doubts.NONE;
  }

  /** Tells a NULL, a NaN, or a constant that is no number beside one, in BETWEEN or IN. */
  private static boolean hasOddConstant(FunctionCall call) {
    boolean isNumber = call.compared().stream().anyMatch(it -> Family.of(it).isNumber());
    return call.compared().stream()
        .skip(1)
        .filter(FlatCall::isConstant)
        .anyMatch(
            it ->
                ExprNodeDescUtils.isNullConstant(it)
                    || NanOrder.isNan(it)
                    || (isNumber && !Family.of(it).isNumber()));
  }

  /** Row mode converts an integer to a FLOAT first, and vectorized code to a DOUBLE. */
  private static Doubts ofIntegersAsFloats(FunctionCall call) {
    return ofIntegers(call, 1 << 24);
  }

  private static Doubts ofIntegers(FunctionCall call, long limit) {
    boolean hasLargeConstant =
        call.operands.stream()
            .filter(it -> Family.of(it).isInteger())
            .anyMatch(
                it ->
                    FunctionCall.constant(it)
                        .filter(v -> Math.abs(((Number) v).doubleValue()) > limit)
                        .isPresent());
    return hasLargeConstant
        ? Doubts.ALL_ROWS
        : Doubts.of(NumberDoubt.beyond((double) limit), SHORT_INTEGER, BIGINT);
  }

  /** Vectorized code, which has a constant base, does not ask whether there is a logarithm. */
  private static Doubts ofLogarithm(FunctionCall call) {
    Optional<Double> base = call.constantText(0).map(it -> NumberUtils.toDouble(it, Double.NaN));
    if (!base.isPresent()) {
      return Doubts.NONE;
    }
    return base.get() > 1 && Double.isFinite(base.get())
        ? Doubts.by((position, it) -> it.isNumber() ? NumberDoubt.NOT_POSITIVE : null)
        : Doubts.ALL_ROWS;
  }

  /** Vectorized code takes a date's days for milliseconds, and leaves a unit it does not know. */
  private static Doubts ofTruncation(FunctionCall call) {
    return Doubts.allRowsIf(
        call.result() == Family.STRING
            && call.constantText(1)
                .filter(
                    it ->
                        call.hasOperand(DATE) || !it.matches("YEAR|YYYY|YY|QUARTER|Q|MONTH|MON|MM"))
                .isPresent());
  }
}
