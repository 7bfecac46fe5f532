package io.propolis.hive.modes;

import static io.propolis.hive.modes.Family.BIGINT;
import static io.propolis.hive.modes.Family.BINARY;
import static io.propolis.hive.modes.Family.BOOLEAN;
import static io.propolis.hive.modes.Family.CHAR;
import static io.propolis.hive.modes.Family.DATE;
import static io.propolis.hive.modes.Family.DECIMAL;
import static io.propolis.hive.modes.Family.DOUBLE;
import static io.propolis.hive.modes.Family.FLOAT;
import static io.propolis.hive.modes.Family.INTERVAL;
import static io.propolis.hive.modes.Family.NESTED;
import static io.propolis.hive.modes.Family.SHORT_INTEGER;
import static io.propolis.hive.modes.Family.STRING;
import static io.propolis.hive.modes.Family.TIMESTAMP;
import static io.propolis.hive.modes.Family.VOID;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * The calls that are known to give one result in row mode and vectorized. Any other may not. {@code
 * propolis conformance} holds this list against each supported Hive.
 */
final class Functions {
  /** The vectorizer has code of its own for these, though their classes name none. */
  private static final Pattern VECTORIZED_BY_NAME =
      Pattern.compile(
          "Between|In|If|When|Positive|Coalesce|Elt|Grouping|Date|To[A-Z].*|CastFormat");

  private static final String COMPARISONS =
      "Equal NotEqual LessThan EqualOrLessThan GreaterThan EqualOrGreaterThan EqualNS";

  /** The digits of a decimal that vectorized code may hold in a long. */
  private static final int LONG_DIGITS = 18;

  private static final Map<String, Predicate<FunctionCall>> AGREEING = new HashMap<>();

  static {
    agree("And Or Not", call -> call.takes(BOOLEAN));
    agree("Null NotNull Grouping BucketNumber Rand InBloomFilter", call -> true);
    agree("MurmurHash", call -> call.takes(BIGINT, STRING, DATE));
    agree("Index", Functions::hasKeyOfItsType);
    agree(COMPARISONS, call -> compareAlike(call.operands));
    agree("Between", call -> isPlainList(call.compared()));
    agree("In", call -> isPlainList(call.operands));
    agree("If When Coalesce", Functions::choosesAlike);
    agree("Plus Minus Multiply Divide Mod Negative Abs", Functions::computesAlike);
    agree("ToLong", call -> call.takes(BOOLEAN, SHORT_INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL));
    agree("ToInteger", call -> call.takes(BOOLEAN, SHORT_INTEGER, DECIMAL));
    agree("ToDouble", call -> call.takes(SHORT_INTEGER, BIGINT, DOUBLE) || hasFewDigits(call));
    agree("ToDecimal", call -> call.takes(SHORT_INTEGER, BIGINT) || isWidened(call));
    agree(
        "ToString ToVarchar ToChar", call -> call.takes(SHORT_INTEGER, BIGINT, STRING, CHAR, DATE));
    agree(
        "Concat Upper Lower Length CharacterLength OctetLength Hex RegExp",
        call -> call.takes(STRING, CHAR));
    agree("Trim LTrim RTrim", call -> call.operands.size() == 1 && call.takes(STRING, CHAR));
    agree(
        "Year Month DayOfMonth DayOfWeek WeekOfYear Hour Minute Second DateDiff Date ToDate Timestamp",
        call -> call.takes(DATE, TIMESTAMP));
    agree("DateAdd DateSub", Functions::addsFewDays);
    agree("Exp Power Sign", call -> call.takes(SHORT_INTEGER, BIGINT, DOUBLE));
    agree("LongDivide ToBoolean", call -> call.takes(SHORT_INTEGER, BIGINT));
    agree("Floor Ceil", call -> call.takes(DOUBLE, DECIMAL));
    agree("Round", call -> call.result() == DECIMAL);
    agree("Like", Functions::hasPlainPattern);
  }

  private Functions() {}

  private static void agree(String names, Predicate<FunctionCall> condition) {
    for (String name : names.split(" ", -1)) {
      AGREEING.put(name, condition);
    }
  }

  static boolean agrees(FunctionCall call) {
    Predicate<FunctionCall> known = AGREEING.get(call.name());
    boolean hasVectorizedCode =
        known != null
            || call.implementation.isAnnotationPresent(VectorizedExpressions.class)
            || VECTORIZED_BY_NAME.matcher(call.name()).matches();
    return isAdaptable(call) && (!hasVectorizedCode || (known != null && known.test(call)));
  }

  /** The same, where the repairs of functions act. They leave only overflows of integers. */
  static boolean agreesOnceRepaired(FunctionCall call) {
    return call.isBuiltIn()
        ? !(call.result() == SHORT_INTEGER
            && call.name().matches("Plus|Minus|Multiply|Negative|Abs"))
        : !call.implementation.isAnnotationPresent(VectorizedExpressions.class);
  }

  /** Tells arithmetic that differs only in the excess bits which vectorized code keeps. */
  static boolean mayOverflow(FunctionCall call) {
    return call.name().matches("Plus|Minus|Multiply|Negative|To(Byte|Short|Integer)")
        && call.takes(SHORT_INTEGER, BIGINT);
  }

  static boolean isComparison(FunctionCall call) {
    return comparesTwo(call) || call.name().matches("In|Between");
  }

  private static boolean comparesTwo(FunctionCall call) {
    return call.name().matches(COMPARISONS.replace(' ', '|'));
  }

  /** Returns the mode that is known to be right where the two differ, if one is. */
  static @Nullable Implementation rightIn(FunctionCall call) {
    if (call.name().equals("Substr")) {
      // Row mode cuts a character beyond U+FFFF in half. Vectorized code mishandles other bounds.
      return call.operands.stream().skip(1).allMatch(it -> isIntegerIn(it, 1, Short.MAX_VALUE))
          ? Implementation.VECTORIZED
          : null;
    }
    boolean isRight =
        call.name().matches("Like|PosMod|Index|If|When")
            || (call.name().matches("To(Byte|Short|Integer|Long)") && call.takes(STRING))
            || overflowsOnlyAtLimit(call)
            || (comparesTwo(call) && call.takes(DECIMAL))
            || (call.name().equals("Trunc") && call.result() == STRING);
    return isRight ? Implementation.ROW_MODE : null;
  }

  /** Returns whether {@code VectorUDFAdaptor} gives the row-mode function the same operands. */
  static boolean isAdaptable(FunctionCall call) {
    return !dependsOnFormOfOperands(call)
        && !call.mayVaryForEqualOperands()
        && !call.hasConstantThatAdaptorChanges();
  }

  /** These look at more than the values: a buffer's spare bytes, or an earlier row. */
  private static boolean dependsOnFormOfOperands(FunctionCall call) {
    switch (call.name()) {
      case "MurmurHash":
        return call.hasOperand(BINARY);
      case "Map":
        return call.hasOperand(FLOAT) || call.hasOperand(DOUBLE);
      case "Mask":
        return call.hasOperand(NESTED);
      case "StringToMap":
        return !call.operands.stream()
            .skip(1)
            .allMatch(
                it ->
                    FunctionCall.constant(it)
                        .filter(v -> !v.toString().trim().isEmpty())
                        .isPresent());
      default:
        return call.name().equals("Conv");
    }
  }

  private static boolean compareAlike(List<ExprNodeDesc> operands) {
    Set<Family> families = operands.stream().map(Family::of).collect(Collectors.toSet());
    families.remove(VOID);
    if (families.contains(DECIMAL)) {
      return families.stream().allMatch(it -> it.isIn(DECIMAL, SHORT_INTEGER, BIGINT))
          && haveOneScale(operands);
    }
    return families.stream().allMatch(it -> it.isInteger() || it == DOUBLE)
        || (families.size() == 1
            && families
                .iterator()
                .next()
                .isIn(BOOLEAN, FLOAT, STRING, CHAR, BINARY, DATE, TIMESTAMP));
  }

  /** Decimals that are held in longs are compared wrongly across scales. */
  private static boolean haveOneScale(List<ExprNodeDesc> operands) {
    return operands.stream()
            .filter(it -> !(it instanceof ExprNodeConstantDesc) && fitsLong(it))
            .map(it -> decimal(it).scale())
            .distinct()
            .count()
        <= 1;
  }

  /** IN and BETWEEN have trouble with a NULL or a NaN among their constants. */
  private static boolean isPlainList(List<ExprNodeDesc> operands) {
    return compareAlike(operands)
        && operands.stream()
            .filter(ExprNodeConstantDesc.class::isInstance)
            .allMatch(
                it ->
                    FunctionCall.constant(it).filter(v -> !"NaN".equals(v.toString())).isPresent());
  }

  private static boolean choosesAlike(FunctionCall call) {
    Family result = call.result();
    return result != NESTED
        && (call.takes(result, BOOLEAN, VOID)
            || (result.isInteger() && call.takes(SHORT_INTEGER, BIGINT, BOOLEAN, VOID)));
  }

  private static boolean computesAlike(FunctionCall call) {
    switch (call.result()) {
      case BIGINT:
      case DOUBLE:
        return call.takes(SHORT_INTEGER, BIGINT, DOUBLE);
      case SHORT_INTEGER:
        return call.name().equals("Mod");
      case DATE:
      case TIMESTAMP:
        return call.takes(DATE, TIMESTAMP, INTERVAL);
      case DECIMAL:
        return call.takes(DECIMAL, SHORT_INTEGER, BIGINT)
            && (!fitsLong(call.call) || call.name().matches("Plus|Minus|Negative|Abs"));
      default:
        return false;
    }
  }

  private static boolean hasKeyOfItsType(FunctionCall call) {
    TypeInfo collection = call.operands.get(0).getTypeInfo();
    Family key = Family.of(call.operands.get(1));
    return collection instanceof MapTypeInfo
        ? key.isIn(SHORT_INTEGER, BIGINT, STRING)
            && key == Family.of(((MapTypeInfo) collection).getMapKeyTypeInfo())
        : key == SHORT_INTEGER;
  }

  /**
   * Hive takes the wrap-around of row mode for right (HIVE-18421). Products and sums of columns
   * overflow on real data, though, where users count on the 64 bits that their plan has.
   */
  private static boolean overflowsOnlyAtLimit(FunctionCall call) {
    return call.takes(SHORT_INTEGER)
        && (call.name().matches("Negative|Abs")
            || (call.name().matches("Plus|Minus")
                && call.operands.stream()
                    .anyMatch(it -> isIntegerIn(it, Short.MIN_VALUE, Short.MAX_VALUE))));
  }

  private static boolean addsFewDays(FunctionCall call) {
    return Family.of(call.operands.get(0)).isIn(DATE, TIMESTAMP)
        && isIntegerIn(call.operands.get(1), Short.MIN_VALUE, Short.MAX_VALUE);
  }

  private static boolean isIntegerIn(ExprNodeDesc operand, int low, int high) {
    return Family.of(operand).isInteger()
        && FunctionCall.constant(operand)
            .map(value -> ((Number) value).longValue())
            .filter(value -> low <= value && value <= high)
            .isPresent();
  }

  /** Row mode reads the operand as a DECIMAL(38,18). */
  private static boolean hasFewDigits(FunctionCall call) {
    return call.takes(DECIMAL) && call.operands.stream().allMatch(Functions::fitsLong);
  }

  private static boolean isWidened(FunctionCall call) {
    return call.takes(DECIMAL)
        && (!fitsLong(call.call)
            || (decimal(call.call).scale() == decimal(call.operands.get(0)).scale()
                && decimal(call.call).precision() >= decimal(call.operands.get(0)).precision()));
  }

  /** The vectorized LIKE misreads escapes, and its {@code _} skips no line break. */
  private static boolean hasPlainPattern(FunctionCall call) {
    return call.takes(STRING)
        && FunctionCall.constant(call.operands.get(1))
            .filter(pattern -> pattern.toString().matches("%?[^%_\\\\]*%?|(%[^%_\\\\]+)+%"))
            .isPresent();
  }

  private static boolean fitsLong(ExprNodeDesc value) {
    return Family.of(value) == DECIMAL && decimal(value).precision() <= LONG_DIGITS;
  }

  private static DecimalTypeInfo decimal(ExprNodeDesc value) {
    return (DecimalTypeInfo) value.getTypeInfo();
  }
}
