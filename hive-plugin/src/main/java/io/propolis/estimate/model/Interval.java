package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import io.propolis.api.plan.Between;
import java.util.Calendar;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The values that comparisons with constants allow one column, in the units of its statistics. */
final class Interval {
  private static final double MILLIS_PER_DAY = 86_400_000;

  final int column;
  private final double low;
  private final double high;

  /** The gap between neighbouring values: 1 for integers and dates, otherwise none. */
  private final double step;

  private Interval(int column, double low, double high, double step) {
    this.column = column;
    this.low = low;
    this.high = high;
    this.step = step;
  }

  /** Reads an inequality or BETWEEN of a column and constants. */
  static Optional<Interval> of(RexNode predicate) {
    if (!(predicate instanceof RexCall)) {
      return Optional.empty();
    }
    List<RexNode> operands = ((RexCall) predicate).getOperands();
    SqlKind kind = predicate.getKind();
    Optional<Between> between = Between.inside(predicate);
    if (between.isPresent()) {
      Between it = between.get();
      return bound(it.value, SqlKind.GREATER_THAN_OR_EQUAL, it.low)
          .flatMap(
              from -> bound(it.value, SqlKind.LESS_THAN_OR_EQUAL, it.high).map(from::intersect));
    }
    if (operands.size() != 2) {
      return Optional.empty();
    }
    return operands.get(0) instanceof RexLiteral
        ? bound(operands.get(1), kind.reverse(), operands.get(0))
        : bound(operands.get(0), kind, operands.get(1));
  }

  private static Optional<Interval> bound(RexNode variable, SqlKind kind, RexNode constant) {
    Optional<RexInputRef> reference = reference(variable);
    Optional<Double> value = reference.flatMap(column -> valueOf(constant, column.getType()));
    if (!reference.isPresent() || !value.isPresent()) {
      return Optional.empty();
    }
    int column = reference.get().getIndex();
    RelDataType type = reference.get().getType();
    double step = SqlTypeUtil.isIntType(type) || type.getSqlTypeName() == SqlTypeName.DATE ? 1 : 0;
    switch (kind) {
      case LESS_THAN:
        return Optional.of(new Interval(column, -Double.MAX_VALUE, value.get() - step, step));
      case LESS_THAN_OR_EQUAL:
        return Optional.of(new Interval(column, -Double.MAX_VALUE, value.get(), step));
      case GREATER_THAN:
        return Optional.of(new Interval(column, value.get() + step, Double.MAX_VALUE, step));
      case GREATER_THAN_OR_EQUAL:
        return Optional.of(new Interval(column, value.get(), Double.MAX_VALUE, step));
      default:
        return Optional.empty();
    }
  }

  /** Finds the column in an expression that is one, or a cast of one. */
  static Optional<RexInputRef> reference(RexNode expression) {
    RexNode bare = RexUtil.removeCast(expression);
    return bare instanceof RexInputRef ? Optional.of((RexInputRef) bare) : Optional.empty();
  }

  /** Converts a literal to the units in which statistics describe a column of the given type. */
  static Optional<Double> valueOf(RexNode constant, RelDataType columnType) {
    Object value = constant instanceof RexLiteral ? ((RexLiteral) constant).getValue() : null;
    if (value instanceof Number
        && SqlTypeUtil.isNumeric(columnType)
        && SqlTypeUtil.isNumeric(constant.getType())) {
      return Optional.of(((Number) value).doubleValue());
    }
    if (value instanceof Calendar && SqlTypeUtil.isDatetime(columnType)) {
      double unit = columnType.getSqlTypeName() == SqlTypeName.DATE ? MILLIS_PER_DAY : 1000;
      return Optional.of(((Calendar) value).getTimeInMillis() / unit);
    }
    return Optional.empty();
  }

  Interval intersect(Interval other) {
    return new Interval(column, Math.max(low, other.low), Math.min(high, other.high), step);
  }

  /**
   * Returns the fraction of a column's values that lie inside, supposing that they are spread
   * evenly.
   */
  Estimate fractionOf(Column values) {
    if (!values.hasRange()) {
      return values.distinct().with(Selectivity.UNJUDGED, (unused, kept) -> kept);
    }
    Column inside = narrow(values);
    double part = inside.max.value() - inside.min.value() + step;
    double whole = values.max.value() - values.min.value() + step;
    return Estimate.real(part < 0 ? 0 : whole == 0 ? 1 : part / whole);
  }

  Column narrow(Column values) {
    return values.withRange(
        values.min.map(v -> Math.max(v, low)), values.max.map(v -> Math.min(v, high)));
  }
}
