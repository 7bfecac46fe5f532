package io.propolis.rules.predicate;

import io.propolis.api.plan.Expressions;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimestampString;

/**
 * The day or the year of a timestamp, or the timestamp at which a date starts. Hive's TIMESTAMP has
 * no zone, so every day has 24 hours; a type with a zone does not qualify.
 */
final class TimeUnitChange extends Wrapper {
  /** File formats differ on older calendars, and ORC misreads the last second of 1969. */
  private static final int FIRST_YEAR = 1971;

  private static final int LAST_YEAR = 9998;
  private static final int NANOSECOND_DIGITS = 9;

  private TimeUnitChange(RelNode anyOperator, RexNode inner) {
    super(anyOperator, inner);
  }

  static Optional<Wrapper> of(RelNode anyOperator, RexCall call) {
    boolean isYear = Expressions.nameOf(call).equals("year");
    if (!isYear && !call.isA(SqlKind.CAST) && !Expressions.nameOf(call).equals("to_date")) {
      return Optional.empty();
    }
    RexNode inner = call.operands.get(call.operands.size() - 1);
    SqlTypeName from = inner.getType().getSqlTypeName();
    SqlTypeName to = call.getType().getSqlTypeName();
    boolean changesUnit =
        (from == SqlTypeName.TIMESTAMP && (isYear || to == SqlTypeName.DATE))
            || (from == SqlTypeName.DATE && (isYear || to == SqlTypeName.TIMESTAMP));
    return changesUnit ? Optional.of(new TimeUnitChange(anyOperator, inner)) : Optional.empty();
  }

  @Override
  Optional<RexNode> equalTo(RexLiteral constant) {
    return above(constant, false)
        .flatMap(from -> above(constant, true).map(after -> calls.and(from, RexUtil.not(after))));
  }

  @Override
  Optional<RexNode> above(RexLiteral constant, boolean strict) {
    return firstDay(constant, strict)
        .filter(day -> day.getYear() >= FIRST_YEAR && day.getYear() <= LAST_YEAR)
        .map(day -> innerIs(SqlKind.GREATER_THAN_OR_EQUAL, startOf(day)));
  }

  /** Returns the day from whose start on the function reaches, or if strict passes, a constant. */
  private static Optional<LocalDate> firstDay(RexLiteral constant, boolean strict) {
    int step = strict ? 1 : 0;
    switch (constant.getType().getSqlTypeName()) {
      case DATE:
        return Optional.of(LocalDate.parse(text(constant, DateString.class)).plusDays(step));
      case TIMESTAMP:
        LocalDateTime time =
            LocalDateTime.parse(text(constant, TimestampString.class).replace(' ', 'T'));
        boolean midnight = time.toLocalTime().equals(LocalTime.MIDNIGHT);
        return Optional.of(time.toLocalDate().plusDays(midnight ? step : 1));
      case INTEGER:
      case BIGINT:
        return Optional.of(number(constant).longValue())
            .filter(year -> year >= FIRST_YEAR && year <= LAST_YEAR)
            .map(year -> LocalDate.of(year.intValue() + step, 1, 1));
      default:
        return Optional.empty();
    }
  }

  private static String text(RexLiteral constant, Class<?> type) {
    return String.valueOf(constant.getValueAs(type));
  }

  private RexNode startOf(LocalDate day) {
    return inner.getType().getSqlTypeName() == SqlTypeName.DATE
        ? rexBuilder().makeDateLiteral(new DateString(day.toString()))
        : rexBuilder()
            .makeTimestampLiteral(new TimestampString(day + " 00:00:00"), NANOSECOND_DIGITS);
  }
}
