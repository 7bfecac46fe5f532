package io.propolis.rules.join;

import io.propolis.rules.common.Calls;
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
 * The position depends on the value alone, and not on its type, and is NULL only for NULL.
 */
final class Axis {
  private enum Unit {
    INTEGER,
    DECIMAL,
    DAY,
    MILLISECOND
  }

  /** The decimal digits that always fit a BIGINT. */
  private static final int DIGITS = 18;

  private static final int MOST_SCALE = 6;
  private static final double MILLIS_A_DAY = 86_400_000;
  private static final double MILLIS_A_MONTH = 31 * MILLIS_A_DAY;

  private final Unit unit;

  /** The digits after the decimal point that positions tell apart. */
  private final int scale;

  private Axis(Unit unit, int scale) {
    this.unit = unit;
    this.scale = scale;
  }

  /** Chooses an axis for exact numbers, or for dates and timestamps. */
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
      return Optional.of(new Axis(Unit.DECIMAL, Math.min(scale, MOST_SCALE)));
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
    RelDataType from = operand.getType();
    RelDataType to = value.getType();
    boolean widens =
        (SqlTypeUtil.isExactNumeric(from) && SqlTypeUtil.isExactNumeric(to))
            ? (scaleOf(from) <= scaleOf(to)
                && wholeDigits(from) <= wholeDigits(to)
                && (SqlTypeUtil.isDecimal(to) || SqlTypeUtil.isIntType(from)))
            : (is(from, SqlTypeName.DATE) && is(to, SqlTypeName.TIMESTAMP));
    return widens ? withoutWidening(operand) : value;
  }

  private static int scaleOf(RelDataType type) {
    return SqlTypeUtil.isDecimal(type) ? type.getScale() : 0;
  }

  private static int wholeDigits(RelDataType type) {
    return type.getPrecision() - scaleOf(type);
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
      case INTEGER:
        return calls.cast(value, bigint);
      default:
        return scaled(value, calls, rexBuilder.getTypeFactory());
    }
  }

  /** Rounds to the scale. A value with too many digits for that goes to an end of the axis. */
  private RexNode scaled(RexNode value, Calls calls, RelDataTypeFactory types) {
    RexNode rounded = calls.cast(value, types.createSqlType(SqlTypeName.DECIMAL, DIGITS, scale));
    RexNode factor = calls.literal(BigDecimal.TEN.pow(scale).intValue());
    RexNode position = calls.cast(calls.call("*", rounded, factor), calls.type(SqlTypeName.BIGINT));
    if (wholeDigits(value.getType()) < DIGITS - scale) {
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
