package io.propolis.rules.join;

import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;

/**
 * Gives comparable values positions as BIGINT, so that a greater value never has a lesser position.
 * The position depends on the value alone, and not on its type, and is NULL only for NULL. Text has
 * one only if it starts like a date, and is NULL otherwise.
 */
final class Axis {
  private enum Unit {
    INTEGER,
    DECIMAL,
    DAY,
    MILLISECOND,
    TEXT
  }

  /** The decimal digits that always fit a BIGINT. */
  private static final int DIGITS = 18;

  /** A date, and then nothing, or a space or T and the hour and minute. The day need not exist. */
  private static final String TIME =
      "(?s)^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])((?!.)|[ T]([01][0-9]|2[0-3]):[0-5][0-9])";

  /** The last position of text, which counts months of 31 days, and days of 48 hours. */
  private static final long LAST_MINUTE = 10_002L * 12 * 31 * 48 * 60;

  private static final int MAX_SCALE = 6;
  private static final double MILLIS_A_DAY = 86_400_000;
  private static final double MILLIS_A_MONTH = 31 * MILLIS_A_DAY;

  private final Unit unit;

  /** The digits after the decimal point that positions tell apart. */
  private final int scale;

  private Axis(Unit unit, int scale) {
    this.unit = unit;
    this.scale = scale;
  }

  /** Chooses an axis for exact numbers, for dates and timestamps, or for text. */
  static Optional<Axis> of(List<RelDataType> types) {
    if (types.stream().allMatch(SqlTypeUtil::isIntType)) {
      return Optional.of(new Axis(Unit.INTEGER, 0));
    }
    if (types.stream().allMatch(SqlTypeUtil::isExactNumeric)) {
      int scale =
          types.stream()
              .filter(SqlTypeUtil::isDecimal)
              .mapToInt(RelDataType::getScale)
              .max()
              .orElse(0);
      return Optional.of(new Axis(Unit.DECIMAL, Math.min(scale, MAX_SCALE)));
    }
    if (types.stream().allMatch(type -> is(type, SqlTypeName.VARCHAR))) {
      return Optional.of(new Axis(Unit.TEXT, 0));
    }
    if (types.stream().allMatch(type -> is(type, SqlTypeName.DATE))) {
      return Optional.of(new Axis(Unit.DAY, 0));
    }
    return types.stream().allMatch(it -> is(it, SqlTypeName.DATE) || is(it, SqlTypeName.TIMESTAMP))
        ? Optional.of(new Axis(Unit.MILLISECOND, 0))
        : Optional.empty();
  }

  private static boolean is(RelDataType type, SqlTypeName name) {
    return type.getSqlTypeName() == name;
  }

  /** Strips the casts that change no value, which Hive adds to compare different types. */
  static RexNode withoutWidening(RexNode value) {
    if (!value.isA(SqlKind.CAST)) {
      return value;
    }
    RexNode operand = ((RexCall) value).getOperands().get(0);
    boolean widens =
        Expressions.isWidening(value)
            || (is(operand.getType(), SqlTypeName.DATE)
                && is(value.getType(), SqlTypeName.TIMESTAMP));
    return widens ? withoutWidening(operand) : value;
  }

  RexNode position(RexNode value, RelNode rel) {
    Calls calls = new Calls(rel);
    RexBuilder rexBuilder = rel.getCluster().getRexBuilder();
    RelDataType bigint = calls.type(SqlTypeName.BIGINT);
    switch (unit) {
      case DAY:
        RexNode epoch = rexBuilder.makeDateLiteral(DateString.fromDaysSinceEpoch(0));
        return calls.cast(calls.call("datediff", value, epoch), bigint);
      case MILLISECOND:
        return calls.call(
            "to_epoch_milli",
            is(value.getType(), SqlTypeName.DATE)
                ? calls.cast(value, calls.type(SqlTypeName.TIMESTAMP))
                : value);
      case TEXT:
        return minuteOf(value, calls);
      case INTEGER:
        return calls.cast(value, bigint);
      default:
        return scaled(value, calls, rexBuilder.getTypeFactory());
    }
  }

  /** Returns whether a value that is not NULL may lack a position. */
  boolean hasStrays() {
    return unit == Unit.TEXT;
  }

  /** Returns a bound's position. One that lacks a position lies at the end of the axis. */
  RexNode bound(RexNode value, boolean upper, RelNode rel) {
    Calls calls = new Calls(rel);
    RexNode position = position(value, rel);
    return hasStrays()
        ? calls.onlyIf(
            calls.isNotNull(value),
            calls.call("coalesce", position, calls.bigint(upper ? LAST_MINUTE : 0)))
        : position;
  }

  /**
   * Reads the digits as they stand, which keeps the order of the bytes. A time after T sorts after
   * every time after a space, so it counts as the second half of the day.
   */
  private static RexNode minuteOf(RexNode text, Calls calls) {
    RelDataType bigint = calls.type(SqlTypeName.BIGINT);
    RexNode half =
        calls.caseWhen(
            calls.call("=", part(text, 11, 1, calls), calls.string("T")),
            calls.bigint(1),
            calls.bigint(0));
    RexNode position = calls.cast(part(text, 1, 4, calls), bigint);
    position = append(position, 12, calls.cast(part(text, 6, 2, calls), bigint), calls);
    position = append(position, 31, calls.cast(part(text, 9, 2, calls), bigint), calls);
    position = append(position, 2, half, calls);
    position =
        append(position, 24, orZero(calls.cast(part(text, 12, 2, calls), bigint), calls), calls);
    position =
        append(position, 60, orZero(calls.cast(part(text, 15, 2, calls), bigint), calls), calls);
    return calls.onlyIf(calls.call("rlike", text, calls.string(TIME)), position);
  }

  private static RexNode part(RexNode text, int start, int length, Calls calls) {
    return calls.call("substr", text, calls.literal(start), calls.literal(length));
  }

  private static RexNode append(RexNode number, int base, RexNode digit, Calls calls) {
    return calls.call("+", calls.call("*", number, calls.bigint(base)), digit);
  }

  private static RexNode orZero(RexNode number, Calls calls) {
    return calls.call("coalesce", number, calls.bigint(0));
  }

  /** Rounds to the scale. A value with too many digits for that goes to an end of the axis. */
  private RexNode scaled(RexNode value, Calls calls, RelDataTypeFactory types) {
    RexNode rounded = calls.cast(value, types.createSqlType(SqlTypeName.DECIMAL, DIGITS, scale));
    RexNode factor = calls.literal(BigDecimal.TEN.pow(scale).intValue());
    RexNode position = calls.cast(calls.call("*", rounded, factor), calls.type(SqlTypeName.BIGINT));
    if (Expressions.wholeDigits(value.getType()) < DIGITS - scale) {
      return position;
    }
    long last = BigDecimal.TEN.pow(DIGITS - 1).longValue();
    long limit = BigDecimal.TEN.pow(DIGITS - scale - 1).longValue();
    // Not by abs(), which is negative for the least BIGINT.
    return calls.caseWhen(
        calls.call(">=", value, calls.bigint(limit)),
        calls.bigint(last),
        calls.caseWhen(
            calls.call("<=", value, calls.bigint(-limit)), calls.bigint(-last), position));
  }

  /** Returns about how many positions apart adding a constant puts two values. */
  OptionalDouble steps(RexNode constant) {
    Object value = constant instanceof RexLiteral ? ((RexLiteral) constant).getValue() : null;
    if (!(value instanceof BigDecimal)) {
      return OptionalDouble.empty();
    }
    double amount = ((BigDecimal) value).doubleValue();
    if (unit == Unit.INTEGER || unit == Unit.DECIMAL) {
      return OptionalDouble.of(amount * Math.pow(10, scale));
    }
    SqlTypeName type = constant.getType().getSqlTypeName();
    double millis =
        SqlTypeName.DAY_INTERVAL_TYPES.contains(type)
            ? amount
            : amount
                * (SqlTypeName.YEAR_INTERVAL_TYPES.contains(type) ? MILLIS_A_MONTH : MILLIS_A_DAY);
    return OptionalDouble.of(unit == Unit.DAY ? millis / MILLIS_A_DAY : millis);
  }
}
