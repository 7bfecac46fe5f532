package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Call;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;

/**
 * Generates aggregate calls. Averages and variances are cut to a whole number of sixteenths, so
 * that no rounding error reaches a key or a comparison, and results can be compared exactly.
 */
final class Aggregates {
  static final Call COUNT_ROWS = Operator.of("count(*)").call(Type.BIGINT);

  /** The offset keeps values that are whole sixteenths away from the step. */
  private static final Operator SIXTEENTHS =
      Operator.of("floor($0 * 16 + 0.0123)", "CAST(floor($0 * 16 + 0.0123) AS BIGINT)");

  private final Dice dice;
  private final Scalars scalars;

  Aggregates(Dice dice, Scalars scalars) {
    this.dice = dice;
    this.scalars = scalars;
  }

  Expr any(List<Ref> scope) {
    if (dice.percent(15)) {
      return COUNT_ROWS;
    }
    if (dice.percent(10)) {
      return distinct(scope);
    }
    Ref column = dice.percent(70) ? scalars.number(scope) : scalars.column(scope);
    return of(scalars.maybeWrapped(15, column, scope));
  }

  /** Returns an aggregate of the value that ignores NULLs. */
  Expr of(Expr value) {
    if (value.type().family() != Type.Family.NUMBER || dice.percent(75)) {
      return exact(value);
    }
    if (value.type() == Type.DECIMAL && dice.percent(50)) {
      // Exact in Hive, to a scale that a rewrite must keep.
      return Operator.hiveOnly("avg($0)", "round(avg($0), 6)").call(Type.DECIMAL, value);
    }
    return dice.either(
        () -> sixteenths(average(value)),
        () -> sixteenths(average(value)),
        () -> sixteenths(spread(value)),
        () -> withinGroup(value),
        () -> neverNull(value));
  }

  /** Returns an aggregate other than COUNT whose value for no rows is not NULL. */
  Expr neverNull(Expr value) {
    return dice.oneOf(
        Operator.of("size(collect_list($0))", "count($0)").call(Type.INT, value),
        Operator.of("size(collect_set($0))", "count(DISTINCT $0)").call(Type.INT, value),
        // DuckDB's own gives NULL in a correlated subquery without rows.
        Operator.of("regr_count($0, $0)", "count($0)").call(Type.BIGINT, value));
  }

  /** Returns an ordered-set aggregate of a number. */
  Expr withinGroup(Expr value) {
    String order = "WITHIN GROUP (ORDER BY $0" + dice.oneOf("", " DESC") + ")";
    return dice.oneOf(
        sixteenths(
            Operator.of(
                    "percentile_cont(0.25) " + order,
                    "percentile_cont(0.25) " + order.replace("$0", "CAST($0 AS DOUBLE)"))
                .call(Type.DOUBLE, value)),
        Operator.of("percentile_disc(0.5) WITHIN GROUP (ORDER BY $0)").call(Type.DOUBLE, value),
        Operator.of(
                "rank(2) WITHIN GROUP (ORDER BY $0)", "(1 + count(CASE WHEN $0 < 2 THEN 1 END))")
            .call(Type.BIGINT, value));
  }

  /** Returns SUM, COUNT, MIN or MAX. */
  Call exact(Expr value) {
    if (value.type().family() == Type.Family.NUMBER && dice.percent(45)) {
      return Operator.of("sum($0)").call(sumType(value), value);
    }
    return dice.percent(35) ? Operator.of("count($0)").call(Type.BIGINT, value) : extremum(value);
  }

  Call extremum(Expr value) {
    return Operator.of(dice.oneOf("min($0)", "max($0)")).call(value.type(), value);
  }

  Expr distinct(List<Ref> scope) {
    Expr number = scalars.maybeWrapped(10, scalars.number(scope), scope);
    if (dice.percent(55)) {
      return Operator.of("count(DISTINCT $0)").call(Type.BIGINT, scalars.column(scope));
    }
    return dice.either(
        () -> Operator.of("count(DISTINCT $0)").call(Type.BIGINT, number),
        () -> Operator.of("sum(DISTINCT $0)").call(sumType(number), number),
        () -> sixteenths(Operator.of("avg(DISTINCT $0)").call(Type.DOUBLE, number)),
        () ->
            Operator.of(
                    "count(DISTINCT $0, $1)",
                    "count(DISTINCT CASE WHEN $0 IS NOT NULL AND $1 IS NOT NULL THEN ($0, $1) END)")
                .call(Type.BIGINT, number, scalars.column(scope)));
  }

  static Call average(Expr value) {
    return Operator.of("avg($0)").call(Type.DOUBLE, value);
  }

  private Call spread(Expr value) {
    String function = dice.oneOf("var_pop", "var_samp", "stddev_pop", "stddev_samp");
    return Operator.of(function + "($0)").call(Type.DOUBLE, value);
  }

  static Expr sixteenths(Expr inexact) {
    return SIXTEENTHS.call(Type.BIGINT, inexact);
  }

  private static Type sumType(Expr value) {
    return value.type().isInteger() ? Type.BIGINT : value.type();
  }
}
