package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.sql.Operator.and;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;
import java.util.function.Supplier;

/** Generates filters and join conditions. */
final class Conditions {
  private final Dice dice;
  private final Scalars scalars;

  /** One value from each side of a join, of types that compare. */
  record Pair(Expr left, Expr right) {}

  Conditions(Dice dice, Scalars scalars) {
    this.dice = dice;
    this.scalars = scalars;
  }

  /** Returns the condition with this chance, and otherwise TRUE. */
  Expr maybe(int chance, Supplier<Expr> condition) {
    return dice.percent(chance) ? condition.get() : Literal.TRUE;
  }

  /** Returns a filter over the scope. */
  Expr filter(List<Ref> scope) {
    if (dice.percent(70)) {
      return simple(scope);
    }
    return dice.either(
        () -> Operator.OR.test(simple(scope), filter(scope)),
        () -> Operator.OR.test(simple(scope), simple(scope)),
        () -> Operator.AND.test(simple(scope), filter(scope)),
        () -> Operator.NOT.test(filter(scope)),
        () -> Operator.of(dice.oneOf("$0 IS NOT TRUE", "$0 IS NOT FALSE")).test(simple(scope)));
  }

  Expr simple(List<Ref> scope) {
    Leaning.Hazard hazard = scalars.leaning.hazard();
    if (dice.percent(hazard == Leaning.Hazard.UNSTABLE ? 30 : 1)) {
      return scalars.hazards.unstableTruth();
    }
    if (hazard == Leaning.Hazard.THROWING && dice.percent(50)) {
      return scalars.hazards.throwingTest(
          scalars.column(scope, Type::isInteger), scalars.key(scope));
    }
    if (dice.percent(5)) {
      return constantAmong(columns(scope, scope));
    }
    if (dice.percent(3)) {
      return outsideRange(columns(scope, scope));
    }
    if (dice.percent(12)) {
      return comparison(columns(scope, scope));
    }
    Expr column = scalars.columnOrPart(scope);
    return againstConstants(
        dice.percent(4) ? scalars.asInteger(column) : scalars.maybeWrapped(12, column, scope));
  }

  /** One bound is a column, and so may be NULL. */
  private Expr outsideRange(Pair columns) {
    return Operator.of(dice.oneOf("$0 < $1 OR $0 > $2", "$0 NOT BETWEEN $2 AND $1"))
        .test(columns.left(), columns.right(), constantFor(columns.left()));
  }

  /** {@code 1 IN (a, b)}. */
  Expr constantAmong(Pair columns) {
    return Operator.of(dice.oneOf("$0 IN ($1, $2)", "$0 IN ($1, $2)", "$0 NOT IN ($1, $2)"))
        .test(constantFor(columns.left()), columns.left(), columns.right());
  }

  Expr againstConstants(Expr value) {
    if (value.type() == Type.STRING && dice.percent(15)) {
      return Operator.of(dice.oneOf("$0 LIKE 'a%'", "$0 LIKE '%b'")).test(value);
    }
    if (dice.percent(55)) {
      return comparison(new Pair(value, constantFor(value)));
    }
    Expr first = constantFor(value);
    Expr second = scalars.constant(first.type());
    return dice.either(
        () -> Operator.IS_NULL.test(value),
        () -> Operator.IS_NOT_NULL.test(value),
        () -> Operator.of("$0 IN ($1, $2)").test(value, first, second),
        () -> Operator.of("$0 NOT IN ($1, $2)").test(value, first, second),
        () -> Operator.BETWEEN.test(value, first, second),
        () -> Operator.NULL_SAFE_EQUALS.test(value, first));
  }

  /** Mostly of the value's own type, sometimes a fraction for an integer or a date for a time. */
  Expr constantFor(Expr value) {
    Type type = value.type();
    if (dice.percent(85)) {
      return scalars.constant(type);
    }
    return scalars.constant(
        switch (type.family()) {
          case NUMBER -> dice.oneOf(Type.INT, Type.DECIMAL, Type.DOUBLE);
          case TIME -> dice.oneOf(Type.DATE, Type.TIMESTAMP);
          default -> type;
        });
  }

  Expr comparison(Pair pair) {
    return compare(pair, dice.oneOf("=", "<>", "<", "<=", ">", ">="));
  }

  Expr inequality(Pair pair) {
    return compare(pair, dice.oneOf("<", "<=", ">", ">="));
  }

  /** Writes the comparison in either direction, as users do. */
  Expr compare(Pair pair, String symbol) {
    if (dice.percent(70)) {
      return Operator.of("$0 " + symbol + " $1").test(pair.left(), pair.right());
    }
    String mirrored =
        switch (symbol) {
          case "<" -> ">";
          case "<=" -> ">=";
          case ">" -> "<";
          case ">=" -> "<=";
          default -> symbol;
        };
    return Operator.of("$0 " + mirrored + " $1").test(pair.right(), pair.left());
  }

  /** Returns likely join keys, at times inside an expression. */
  Pair keys(List<Ref> left, List<Ref> right) {
    Pair pair = partnered(scalars.key(left), left, right);
    return new Pair(
        scalars.maybeWrapped(6, pair.left(), left), scalars.maybeWrapped(6, pair.right(), right));
  }

  /** Returns any two columns that compare. */
  Pair columns(List<Ref> left, List<Ref> right) {
    return partnered(scalars.column(left), left, right);
  }

  /** Finds a partner for the column, or else pairs two integers. */
  Pair partnered(Ref column, List<Ref> left, List<Ref> right) {
    Type own = column.type();
    boolean alone = Scalars.ofType(right, own::equals).isEmpty();
    boolean mixed = dice.percent(alone || own == Type.BIGINT || own == Type.WIDE_DECIMAL ? 50 : 15);
    List<Ref> partners =
        Scalars.ofType(
                right,
                type ->
                    mixed
                        ? type.family() == own.family()
                        : type == own || (type.isInteger() && own.isInteger()))
            .stream()
            .filter(partner -> !partner.equals(column))
            .toList();
    if (partners.isEmpty()) {
      return new Pair(
          scalars.column(left, Type::isInteger), scalars.column(right, Type::isInteger));
    }
    return new Pair(column, mixed ? scalars.pick(partners) : dice.early(partners));
  }

  Expr equality(List<Ref> left, List<Ref> right) {
    Pair keys = keys(left, right);
    return dice.percent(8)
        ? Operator.NULL_SAFE_EQUALS.test(keys.left(), keys.right())
        : compare(keys, "=");
  }

  /** Returns an equi-join condition, at times with more conjuncts. */
  Expr join(List<Ref> left, List<Ref> right) {
    return and(equality(left, right), maybe(30, () -> extra(left, right)));
  }

  /** Returns a conjunct to go beside a join's main condition: on one side, or on both. */
  Expr extra(List<Ref> left, List<Ref> right) {
    return dice.either(
        () -> filter(left),
        () -> filter(right),
        () -> equality(left, right),
        () -> comparison(columns(left, right)),
        () -> Operator.OR.test(simple(left), simple(right)));
  }
}
