package io.propolis.rules.repair.function;

import io.propolis.hive.modes.FunctionCall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBaseCompare;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * Spells a comparison in which NaN is the greatest number with Java's operators, which are false
 * for NaN. There {@code a = a} says that a is no NaN. Truth values are compared, FALSE before TRUE,
 * where AND and OR would lose a NULL.
 *
 * <pre>
 *           only a may be NaN     both may be
 * a &gt; b     NOT (a &lt;= b)          (b = b) &gt; (a &lt;= b)
 * a &gt;= b    NOT (a &lt; b)           (a &gt;= b) &gt;= (a = a)
 * a = b     as it is              (a = b) &gt;= (a = a OR b = b)
 * </pre>
 *
 * <p>The forms on the right, and that of BETWEEN, compute an operand several times. If it is
 * random, or has such a comparison inside, the comparison {@link #needsRowMode} instead.
 */
final class NanOrder {
  /** Marks the calls that are built here, whose operators are meant to be Java's. */
  private static final String BUILT = "ieee";

  /** The functions that give no NaN unless they get one. */
  private static final Pattern ARITHMETIC =
      Pattern.compile("Plus|Minus|Multiply|Divide|Negative|ToDouble|ToFloat|Abs|Round|Rand");

  private static final Pattern EXACT = Pattern.compile("(tiny|small|big)?int|decimal.*");

  private NanOrder() {}

  /** Returns another form of a call, if it is a comparison that Java's operator may get wrong. */
  static Optional<ExprNodeDesc> of(ExprNodeGenericFuncDesc call) {
    return BUILT.equals(call.getFuncText())
        ? Optional.empty()
        : spelled(call.getGenericUDF(), call.getChildren());
  }

  /** Returns whether a call is a comparison whose form would repeat what must be computed once. */
  static boolean needsRowMode(GenericUDF function, List<ExprNodeDesc> operands) {
    return repeatsOperands(function, operands)
        && !operands.stream()
            .allMatch(it -> ExprNodeDescUtils.isDeterministic(it) && !holdsRepetition(it));
  }

  private static boolean repeatsOperands(GenericUDF function, List<ExprNodeDesc> operands) {
    return (function instanceof GenericUDFBetween || operands.stream().allMatch(NanOrder::mayBeNan))
        && spelled(function, operands).isPresent();
  }

  private static boolean holdsRepetition(ExprNodeDesc value) {
    List<ExprNodeDesc> operands = value.getChildren();
    return operands != null
        && ((value instanceof ExprNodeGenericFuncDesc
                && repeatsOperands(((ExprNodeGenericFuncDesc) value).getGenericUDF(), operands))
            || operands.stream().anyMatch(NanOrder::holdsRepetition));
  }

  private static Optional<ExprNodeDesc> spelled(GenericUDF function, List<ExprNodeDesc> operands) {
    if (function instanceof GenericUDFBetween) {
      return between(operands);
    }
    return function instanceof GenericUDFBaseCompare
            && operands.stream().allMatch(NanOrder::isNumber)
        ? comparison(function.getClass(), operands.get(0), operands.get(1))
        : Optional.empty();
  }

  private static Optional<ExprNodeDesc> comparison(Class<?> kind, ExprNodeDesc a, ExprNodeDesc b) {
    if (kind == GenericUDFOPGreaterThan.class) {
      return greater(a, b);
    }
    if (kind == GenericUDFOPLessThan.class) {
      return greater(b, a);
    }
    if (kind == GenericUDFOPEqualOrGreaterThan.class) {
      return atLeast(a, b);
    }
    if (kind == GenericUDFOPEqualOrLessThan.class) {
      return atLeast(b, a);
    }
    if (kind == GenericUDFOPEqual.class) {
      return equal(a, b);
    }
    return kind == GenericUDFOPNotEqual.class ? equal(a, b).map(NanOrder::not) : Optional.empty();
  }

  private static Optional<ExprNodeDesc> greater(ExprNodeDesc a, ExprNodeDesc b) {
    if (!mayBeNan(a)) {
      return Optional.empty();
    }
    ExprNodeDesc atMost = call(new GenericUDFOPEqualOrLessThan(), a, b);
    return Optional.of(
        mayBeNan(b) ? call(new GenericUDFOPGreaterThan(), isNoNan(b), atMost) : not(atMost));
  }

  private static Optional<ExprNodeDesc> atLeast(ExprNodeDesc a, ExprNodeDesc b) {
    if (!mayBeNan(a)) {
      return Optional.empty();
    }
    return Optional.of(
        mayBeNan(b)
            ? follows(call(new GenericUDFOPEqualOrGreaterThan(), a, b), isNoNan(a))
            : not(call(new GenericUDFOPLessThan(), a, b)));
  }

  private static Optional<ExprNodeDesc> equal(ExprNodeDesc a, ExprNodeDesc b) {
    if (!mayBeNan(a) || !mayBeNan(b)) {
      return Optional.empty();
    }
    ExprNodeDesc either = call(new GenericUDFOPOr(), isNoNan(a), isNoNan(b));
    return Optional.of(follows(call(new GenericUDFOPEqual(), a, b), either));
  }

  /**
   * The vectorized BETWEEN holds for NaN in a select list, and in a filter if a whole batch is NaN.
   * Bounds that are not constant are compared row by row.
   */
  private static Optional<ExprNodeDesc> between(List<ExprNodeDesc> operands) {
    ExprNodeDesc value = operands.get(1);
    if (!isFloatingPoint(value)
        || !mayBeNan(value)
        || !operands.subList(2, 4).stream()
            .allMatch(bound -> isNumber(bound) && bound instanceof ExprNodeConstantDesc)) {
      return Optional.empty();
    }
    ExprNodeDesc low = call(new GenericUDFOPEqualOrGreaterThan(), value, operands.get(2));
    ExprNodeDesc high = call(new GenericUDFOPEqualOrLessThan(), value, operands.get(3));
    if (mayBeNan(operands.get(2)) || mayBeNan(operands.get(3))) {
      low = atLeast(value, operands.get(2)).orElse(low);
      high = atLeast(operands.get(3), value).orElse(high);
    }
    ExprNodeDesc within = call(new GenericUDFOPAnd(), low, high);
    boolean negated = Boolean.TRUE.equals(((ExprNodeConstantDesc) operands.get(0)).getValue());
    return Optional.of(negated ? not(within) : within);
  }

  private static ExprNodeDesc isNoNan(ExprNodeDesc value) {
    return value instanceof ExprNodeConstantDesc
        ? new ExprNodeConstantDesc(!mayBeNan(value))
        : call(new GenericUDFOPEqual(), value, value);
  }

  private static boolean mayBeNan(ExprNodeDesc value) {
    if (EXACT.matcher(value.getTypeString()).matches()) {
      return false;
    }
    if (value instanceof ExprNodeConstantDesc) {
      return isNan(value);
    }
    return !(value instanceof ExprNodeGenericFuncDesc)
        || !ARITHMETIC.matcher(new FunctionCall((ExprNodeGenericFuncDesc) value).name()).matches()
        || value.getChildren().stream().anyMatch(it -> mayBeNan(it) || isInfinite(it));
  }

  static boolean isNan(ExprNodeDesc value) {
    return FunctionCall.constant(value).filter(it -> it.toString().equals("NaN")).isPresent();
  }

  private static boolean isInfinite(ExprNodeDesc value) {
    return value instanceof ExprNodeConstantDesc
        && String.valueOf(((ExprNodeConstantDesc) value).getValue()).endsWith("Infinity");
  }

  private static boolean isNumber(ExprNodeDesc value) {
    return isFloatingPoint(value) || EXACT.matcher(value.getTypeString()).matches();
  }

  private static boolean isFloatingPoint(ExprNodeDesc value) {
    return value.getTypeInfo().equals(TypeInfoFactory.doubleTypeInfo)
        || value.getTypeInfo().equals(TypeInfoFactory.floatTypeInfo);
  }

  /** Returns what is true unless the premise holds without the conclusion, and NULL if one is. */
  private static ExprNodeDesc follows(ExprNodeDesc conclusion, ExprNodeDesc premise) {
    return call(new GenericUDFOPEqualOrGreaterThan(), conclusion, premise);
  }

  private static ExprNodeDesc not(ExprNodeDesc condition) {
    return call(new GenericUDFOPNot(), condition);
  }

  private static ExprNodeDesc call(GenericUDF function, ExprNodeDesc... operands) {
    return new ExprNodeGenericFuncDesc(
        TypeInfoFactory.booleanTypeInfo, function, BUILT, new ArrayList<>(Arrays.asList(operands)));
  }
}
