package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.sql.Operator.COALESCE;
import static io.propolis.cli.fuzz.sql.Operator.MINUS;
import static io.propolis.cli.fuzz.sql.Operator.PLUS;
import static io.propolis.cli.fuzz.sql.Operator.WHEN;
import static io.propolis.cli.fuzz.sql.Operator.WHEN_ELSE;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;
import java.util.function.Predicate;

/** Generates values over the columns in scope. A scope always holds an integer column. */
final class Scalars {
  private static final Operator DATE_ADD = Operator.of("date_add($0, $1)", "$0 + $1");

  final Leaning leaning;
  final Hazards hazards;
  private final Dice dice;

  Scalars(Dice dice, Leaning leaning) {
    this.dice = dice;
    this.leaning = leaning;
    hazards = new Hazards(dice);
  }

  Literal constant(Type type) {
    return Values.ordinary(dice, type);
  }

  Ref column(List<Ref> scope) {
    return column(scope, type -> true);
  }

  /** Returns a column of a wanted type or, if there is none, an integer one. */
  Ref column(List<Ref> scope, Predicate<Type> wanted) {
    List<Ref> fitting = ofType(scope, wanted);
    return pick(fitting.isEmpty() ? ofType(scope, Type::isInteger) : fitting);
  }

  /** Picks any of the columns, and often the one that the query leans toward. */
  Ref pick(List<Ref> columns) {
    List<Ref> preferred =
        columns.stream().filter(column -> column.name().equals(leaning.column())).toList();
    return dice.pick(preferred.isEmpty() || dice.percent(55) ? columns : preferred);
  }

  /** Returns a column that can be selected, if not compared: at times a stored collection. */
  Ref shown(List<Ref> scope) {
    List<Ref> stored = collections(scope);
    return stored.isEmpty() || dice.percent(88) ? column(scope) : pick(stored);
  }

  /** Returns a column or, at times, an element or the size of a stored collection. */
  Expr columnOrPart(List<Ref> scope) {
    Ref column = shown(scope);
    return column.type().isCollection() ? part(column) : column;
  }

  static List<Ref> collections(List<Ref> scope) {
    return scope.stream()
        .filter(column -> column.type().isCollection() && column.type() != Type.ARRAY)
        .toList();
  }

  Expr part(Expr collection) {
    Type type = collection.type();
    if (type != Type.STRUCT && dice.percent(30)) {
      return asInteger(collection);
    }
    Operator access =
        switch (type) {
          case STRUCT -> Operator.of(dice.oneOf("$0.x", "$0.y"));
          case MAP -> Operator.of(dice.oneOf("$0['x']", "$0['y']"));
          default -> Operator.of("$0[0]", "$0[1]");
        };
    return access.call(type.element(), collection);
  }

  Ref number(List<Ref> scope) {
    return column(scope, type -> type.family() == Type.Family.NUMBER);
  }

  /** Returns a column to join, group or partition by: mostly one of the leading ones. */
  Ref key(List<Ref> scope) {
    return dice.percent(80) ? dice.early(ofType(scope, type -> true)) : column(scope);
  }

  List<Ref> keys(List<Ref> scope, int fewest, int most) {
    return dice.several(fewest, most, () -> key(scope)).stream().distinct().toList();
  }

  static List<Ref> ofType(List<Ref> scope, Predicate<Type> wanted) {
    return scope.stream()
        .filter(column -> !column.type().isCollection() && wanted.test(column.type()))
        .toList();
  }

  /** Returns a column of exactly this type, or a constant if there is none. */
  Expr valueOf(List<Ref> scope, Type type) {
    List<Ref> fitting = ofType(scope, type::equals);
    return fitting.isEmpty() ? constant(type) : dice.early(fitting);
  }

  /** Returns the value itself or, with this chance, an expression of its family over it. */
  Expr maybeWrapped(int chance, Expr value, List<Ref> scope) {
    if (value.type().isInteger()
        && leaning.hazard() == Leaning.Hazard.THROWING
        && dice.percent(20 + chance)) {
      return hazards.throwing(value);
    }
    if (value.type().isInteger()
        && leaning.hazard() == Leaning.Hazard.UNSTABLE
        && dice.percent(10 + chance)) {
      return hazards.unstable(value);
    }
    return dice.percent(chance) && !value.type().isCollection() ? wrapped(value, scope) : value;
  }

  /** Some of these keep a NULL a NULL, some hide one, and some make one. */
  Expr wrapped(Expr value, List<Ref> scope) {
    Type type = value.type();
    Expr other = dice.percent(50) ? constant(type) : valueOf(scope, type);
    return dice.either(
        () -> function(value),
        () -> function(value),
        () -> COALESCE.call(type, value, other),
        () -> type.isInteger() ? PLUS.call(type, value, other) : function(value),
        () -> {
          Ref tested = column(scope);
          Expr test =
              dice.percent(40)
                  ? Operator.IS_NULL.test(tested)
                  : Operator.of("$0 > $1").test(tested, constant(tested.type()));
          return dice.percent(50)
              ? WHEN.call(type, test, value)
              : WHEN_ELSE.call(type, test, other, value);
        });
  }

  /** Applies a function of one argument whose result is of the same family. */
  Expr function(Expr value) {
    return switch (value.type().family()) {
      case NUMBER -> numeric(value);
      case TEXT -> textual(value);
      case TIME -> temporal(value);
      case TRUTH -> Operator.NOT.test(value);
      case BYTES -> Operator.of("substr($0, 1, 1)").call(Type.BINARY, value);
      case INSTANT, COLLECTION -> value;
    };
  }

  private Expr numeric(Expr value) {
    Type type = value.type();
    return dice.either(
        () -> shifted(value, dice.between(1, 3)),
        () -> MINUS.call(type, value, constant(dice.oneOf(Type.INT, type))),
        () -> MINUS.call(type, constant(Type.INT), value),
        () -> Operator.of("$0 * $1").call(type, value, Literal.of(dice.oneOf(2, -1, 3))),
        () -> Operator.of(type.isInteger() ? "$0 % 2" : "abs($0)").call(type, value),
        () -> numericCast(value),
        () -> numericCast(value));
  }

  /** Casts that widen, that drop a fraction, and that wrap around. */
  Expr numericCast(Expr value) {
    Type target = dice.oneOf(Type.BIGINT, Type.BIGINT, Type.INT, Type.DOUBLE, Type.DECIMAL);
    if (dice.percent(10)) {
      return Operator.hiveOnly("CAST($0 AS TINYINT)", "TRY_CAST($0 AS TINYINT)")
          .call(Type.SMALLINT, value);
    }
    String operand = target.isInteger() && !value.type().isInteger() ? "trunc($0)" : "$0";
    return Operator.of(
            "CAST($0 AS " + target.sql() + ")", "TRY_CAST(" + operand + " AS " + target.sql() + ")")
        .call(target, value);
  }

  private Expr textual(Expr value) {
    return dice.oneOf(
            Operator.of("upper($0)"),
            Operator.of("substr($0, 1, 1)"),
            Operator.of("concat($0, 'b')", "$0 || 'b'"),
            Operator.of("CAST($0 AS STRING)"),
            Operator.of("CAST($0 AS VARCHAR(1))", "substr($0, 1, 1)"))
        .call(Type.STRING, value);
  }

  private Expr temporal(Expr value) {
    return dice.either(
        () -> shifted(value, 1),
        () -> Operator.of("to_date($0)", "CAST($0 AS DATE)").call(Type.DATE, value),
        () -> Operator.of("CAST($0 AS DATE)").call(Type.DATE, value),
        () -> Operator.of("CAST($0 AS TIMESTAMP)").call(Type.TIMESTAMP, value));
  }

  /** Turns a value of any type into an integer; from text, the cast can fail and give NULL. */
  Expr asInteger(Expr value) {
    Operator conversion =
        switch (value.type().family()) {
          case TEXT -> Operator.of("CAST($0 AS INT)", "TRY_CAST($0 AS INT)");
          case TIME, INSTANT -> Operator.of("month($0)");
          case BYTES -> Operator.of("length($0)");
          case NUMBER -> Operator.of("CAST($0 AS INT)", "TRY_CAST(trunc($0) AS INT)");
          case TRUTH -> Operator.of("CAST($0 AS INT)");
          case COLLECTION ->
              switch (value.type()) {
                case STRUCT -> Operator.of("$0.x");
                case MAP -> Operator.of("size($0)", "coalesce(CAST(cardinality($0) AS INT), -1)");
                default -> Operator.of("size($0)", "coalesce(len($0), -1)");
              };
        };
    return conversion.call(Type.INT, value);
  }

  /** Adds a constant to a number, or days to a date or timestamp. */
  Expr shifted(Expr value, int amount) {
    return switch (value.type()) {
      case DATE -> DATE_ADD.call(Type.DATE, value, Literal.of(amount));
      case TIMESTAMP ->
          Operator.of("$0 %s INTERVAL '%d' DAY".formatted(amount < 0 ? "-" : "+", Math.abs(amount)))
              .call(Type.TIMESTAMP, value);
      default ->
          (amount < 0 ? MINUS : PLUS).call(value.type(), value, Literal.of(Math.abs(amount)));
    };
  }

  /** Returns an array of one type: with repeated and NULL elements, and at times NULL or empty. */
  Expr array(List<Ref> scope, Type element) {
    List<Ref> stored =
        collections(scope).stream()
            .filter(column -> column.type().isStoredArray() && column.type().element() == element)
            .toList();
    if (!stored.isEmpty() && dice.percent(70)) {
      return pick(stored);
    }
    Expr first = valueOf(scope, element);
    Expr second = dice.percent(75) ? valueOf(scope, element) : constant(element);
    Expr array =
        dice.percent(60)
            ? Operator.of("array($0, $1)", "[$0, $1]").call(Type.ARRAY, first, second)
            : Operator.of("array($0, $1, $0)", "[$0, $1, $0]").call(Type.ARRAY, first, second);
    if (dice.percent(70)) {
      return array;
    }
    Expr test = Operator.of("$0 > 1").test(number(scope));
    if (element != Type.INT || dice.percent(50)) {
      return WHEN.call(Type.ARRAY, test, array);
    }
    Expr empty =
        Operator.of("array_remove(array(coalesce($0, 0)), coalesce($0, 0))", "CAST([] AS INT[])")
            .call(Type.ARRAY, first);
    return WHEN_ELSE.call(Type.ARRAY, test, array, empty);
  }
}
