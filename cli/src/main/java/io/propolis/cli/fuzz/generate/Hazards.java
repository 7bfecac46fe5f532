package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Type;

/** Expressions that throw, or that are not deterministic, and yet have a known value. */
final class Hazards {
  /** The largest integer on which nothing here throws. */
  static final int SAFE = 21;

  private static final String OUT_OF_RANGE =
      "CASE WHEN $0 < -9 OR $0 > " + SAFE + " THEN error('bad') ELSE $0 END";
  private static final String TOO_LARGE =
      "CASE WHEN $0 > " + SAFE + " THEN error('bad') ELSE $0 END";

  private final Dice dice;

  Hazards(Dice dice) {
    this.dice = dice;
  }

  /** Returns the integer as it is, through a function that throws if it is large. */
  Expr throwing(Expr value) {
    Expr call =
        dice.oneOf(
                Operator.of(
                    "(day(CAST(concat('2020-01-', $0 + 10) AS DATE FORMAT 'YYYY-MM-DD')) - 10)",
                    OUT_OF_RANGE),
                Operator.of(
                    "($0 + length(substr(format_number(1, CAST("
                        + SAFE
                        + " - $0 AS INT)), 1, 1)) - 1)",
                    TOO_LARGE),
                Operator.of(
                    "if('' RLIKE concat('a{0,', " + SAFE + " - $0, '}'), $0, NULL)", TOO_LARGE))
            .call(value.type(), value);
    return dice.percent(20) ? Operator.WHEN.call(value.type(), isSafe(value), call) : call;
  }

  /**
   * Returns a test of the integer that throws on rows which its first part, or a join, keeps out.
   */
  Expr throwingTest(Expr value, Expr other) {
    Expr test = Operator.of(dice.oneOf("$0 > 0", "$0 < 3", "$0 <> 1")).test(throwing(value));
    return dice.oneOf(
        test,
        Operator.OR.test(Operator.IS_NULL.test(other), test),
        Operator.OR.test(Operator.IS_NULL.test(value), test),
        Operator.WHEN_ELSE.test(isSafe(value), test, Literal.TRUE),
        Operator.of(
                "(assert_true($0 IS NULL OR $0 <= " + SAFE + ") IS NULL)",
                "(coalesce(" + TOO_LARGE + ", 0) < 99)")
            .test(value));
  }

  /** Returns the integer as it is, through a non-deterministic function. */
  Expr unstable(Expr value) {
    return dice.oneOf(
            Operator.of("$0 + CAST(floor(rand()) AS INT)", "$0 + 0"),
            Operator.of("$0 + length(uuid()) - 36", "$0 + 0"),
            Operator.of("if(rand() < 2, $0, NULL)", "$0 + 0"))
        .call(value.type(), value);
  }

  /** Returns a test that always holds, but that no rule may move or copy. */
  Expr unstableTruth() {
    return Operator.of(dice.oneOf("(rand() < 2)", "(rand() > -1)", "(length(uuid()) = 36)"), "true")
        .test();
  }

  static Expr noisy(Expr integer) {
    return Operator.PLUS.call(Type.DOUBLE, integer, Operator.NOISE.call(Type.DOUBLE));
  }

  private static Expr isSafe(Expr value) {
    return Operator.of("$0 <= " + SAFE).test(value);
  }
}
