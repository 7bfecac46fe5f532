package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;
import static io.propolis.cli.fuzz.sql.Operator.and;

import io.propolis.cli.fuzz.generate.Conditions.Pair;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Source.Join.Kind;
import io.propolis.cli.fuzz.sql.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Queries that imply a filter which they do not spell out. */
final class PredicateShapes extends GeneralShapes {
  PredicateShapes(Kit kit) {
    super(kit);
  }

  /** Aggregates that ignore the NULLs of one column, beside siblings that may not. */
  Query aggregateOfPaddedSide() {
    Join join = join(dice.oneOf(Kind.LEFT, Kind.LEFT, Kind.RIGHT, Kind.FULL), kit.input());
    Source from = dice.percent(85) ? join : join.left();
    List<Ref> padded =
        (join.kind() == Kind.RIGHT || !from.equals(join) ? join.left() : join.right()).columns();
    Ref value = dice.percent(60) ? scalars.number(padded) : scalars.column(padded);
    List<Expr> calls = new ArrayList<>(dice.several(0, 1, () -> sibling(value, from.columns())));
    calls.add(aggregates.of(scalars.maybeWrapped(25, value, padded)));
    List<Ref> keys = dice.percent(45) ? List.of() : scalars.keys(from.columns(), 1, 2);
    Select select =
        !keys.isEmpty() && dice.percent(10)
            ? groupingSets(from, keys, calls)
            : grouped(from, keys, calls);
    return maybeHaving(
        keys.isEmpty() ? 15 : 85,
        select.withWhere(conditions.maybe(30, () -> conditions.filter(padded))));
  }

  Query outerJoin() {
    Join join = join(dice.oneOf(Kind.LEFT, Kind.LEFT, Kind.RIGHT, Kind.FULL), kit.input());
    return maybeFiltered(20, joinOn(join.kind(), join.left(), join.right(), join.on()));
  }

  /** The filter reads the padded side through Hive's functions; some keep padded rows. */
  Query filterOnPaddedSide() {
    Join join = join(dice.oneOf(Kind.LEFT, Kind.RIGHT, Kind.FULL), kit.input());
    List<Ref> padded = (join.kind() == Kind.RIGHT ? join.left() : join.right()).columns();
    Ref column = scalars.number(padded);
    Expr value =
        scalars.maybeWrapped(
            35, Operator.of("abs($0)").call(column.type(), column), join.columns());
    Expr filter = conditions.againstConstants(value);
    if (dice.percent(25)) {
      filter = Operator.OR.test(filter, conditions.simple(join.columns()));
    }
    return joinOn(join.kind(), join.left(), join.right(), join.on()).withWhere(filter);
  }

  Query disjunctionAcrossJoin() {
    Join join = join(joinKind(), kit.input());
    List<Ref> left = join.left().columns();
    List<Ref> right = join.right().columns();
    Supplier<Expr> across = () -> conditions.comparison(conditions.columns(left, right));
    Supplier<Expr> branch =
        () ->
            and(
                conditions.maybe(90, () -> conditions.simple(left)),
                conditions.maybe(35, () -> conditions.simple(right)),
                across.get());
    Expr condition =
        dice.either(
            () -> dice.several(2, 3, branch).stream().reduce(Operator.OR::test).orElseThrow(),
            () -> Operator.OR.test(branch.get(), branch.get()),
            () -> caseForm(left, across),
            () -> coalesceForm(left, right));
    if (dice.percent(8)) {
      condition = Operator.NOT.test(condition);
    }
    return placed(join, condition);
  }

  private Expr caseForm(List<Ref> tested, Supplier<Expr> result) {
    String otherwise = dice.oneOf("", " ELSE false", " ELSE false", " ELSE true");
    return Operator.of("CASE WHEN $0 THEN $1 WHEN $2 THEN $3" + otherwise + " END")
        .test(conditions.simple(tested), result.get(), conditions.simple(tested), result.get());
  }

  private Expr coalesceForm(List<Ref> left, List<Ref> right) {
    Ref key = scalars.key(left);
    return conditions.againstConstants(
        Operator.COALESCE.call(key.type(), key, scalars.valueOf(right, key.type())));
  }

  /** {@code a > b AND b > 1}, in all directions, so that some chains imply nothing. */
  Query inequalityChain() {
    Join join = join(dice.percent(60) ? Kind.INNER : anyJoinKind(), kit.input());
    Pair pair = conditions.columns(join.left().columns(), join.right().columns());
    Expr bounded = dice.oneOf(pair.left(), pair.right());
    Expr constant = conditions.constantFor(bounded);
    Expr bound =
        dice.percent(75)
            ? conditions.inequality(new Pair(bounded, constant))
            : conditions.againstConstants(bounded);
    Expr link = conditions.inequality(pair);
    if (join.kind() == Kind.SEMI || dice.percent(60)) {
      return placed(join, and(link, bound));
    }
    return placed(new Join(join.kind(), join.left(), join.right(), and(join.on(), link)), bound);
  }

  /** Puts a condition over both sides of the join into its ON clause, or into WHERE. */
  private Select placed(Join join, Expr condition) {
    if (join.kind() == Kind.SEMI || dice.percent(35)) {
      return joinOn(join.kind(), join.left(), join.right(), and(join.on(), condition));
    }
    Select select = joinOn(join.kind(), join.left(), join.right(), join.on());
    return select.withWhere(and(select.where(), condition));
  }

  Query havingOnExtremum() {
    Source from = dice.percent(80) ? kit.input() : join(joinKind(), kit.input());
    List<Ref> scope = from.columns();
    Expr value = scalars.maybeWrapped(10, scalars.column(scope), scope);
    Expr extremum = aggregates.extremum(value);
    List<Expr> calls = new ArrayList<>(List.of(extremum));
    if (dice.percent(30)) {
      calls.add(sibling(value, scope));
    }
    List<Ref> keys = scalars.keys(scope, dice.percent(15) ? 0 : 1, 2);
    Select select =
        !keys.isEmpty() && dice.percent(12)
            ? groupingSets(from, keys, calls)
            : grouped(from, keys, calls);
    Expr having =
        dice.percent(75)
            ? conditions.inequality(new Pair(extremum, conditions.constantFor(value)))
            : conditions.againstConstants(extremum);
    if (dice.percent(20)) {
      Expr more = conditions.againstConstants(dice.pick(concat(calls, keys)));
      having = dice.oneOf(Operator.AND, Operator.OR).test(having, more);
    }
    return select.withHaving(having);
  }

  private Expr sibling(Expr value, List<Ref> scope) {
    return dice.either(
        () -> aggregates.of(value),
        () -> aggregates.extremum(value),
        () -> aggregates.any(scope),
        () -> Aggregates.COUNT_ROWS);
  }

  Query conditionalAggregates() {
    Source from = dice.percent(80) ? kit.input() : join(joinKind(), kit.input());
    List<Ref> scope = from.columns();
    List<Expr> calls = new ArrayList<>(dice.several(1, 3, () -> conditional(scope)));
    if (dice.percent(12)) {
      calls.add(0, aggregates.any(scope));
    }
    List<Ref> keys = dice.percent(60) ? List.of() : scalars.keys(scope, 1, 2);
    return maybeHaving(keys.isEmpty() ? 10 : 60, maybeFiltered(20, grouped(from, keys, calls)));
  }

  private Expr conditional(List<Ref> scope) {
    Expr test = conditions.simple(scope);
    Expr value = dice.percent(70) ? scalars.number(scope) : Literal.of(1);
    Type type = value.type();
    if (dice.percent(60)) {
      return aggregates.of(Operator.WHEN.call(type, test, value));
    }
    Expr otherwise = dice.oneOf(Literal.of(0), Literal.of(0), new Literal(type, null));
    Operator choice = dice.oneOf(Operator.WHEN_ELSE, Operator.of("if($0, $1, $2)"));
    return aggregates.of(choice.call(type, test, value, otherwise));
  }

  /** LIKE, which the other shapes seldom have. */
  Query pattern() {
    Source from = kit.input();
    Ref column = scalars.column(from.columns(), type -> type == Type.STRING);
    Expr text =
        column.type() == Type.STRING
            ? column
            : Operator.of("CAST($0 AS STRING)").call(Type.STRING, column);
    String pattern = dice.oneOf("a%", "a%", "ab%", "B%", "1%", "a_%", "%b", "%a%", "a", "%");
    Expr like = Operator.of("$0 LIKE '" + pattern + "'").test(text);
    Expr other = conditions.simple(from.columns());
    return shown(from)
        .withWhere(
            dice.oneOf(
                like,
                like,
                Operator.AND.test(like, other),
                Operator.OR.test(like, other),
                Operator.NOT.test(like)));
  }

  /** A column inside casts and arithmetic, compared with constants, some out of its range. */
  Query wrappedComparison() {
    Source from = kit.input();
    Ref column = scalars.column(from.columns());
    Expr value = scalars.function(column);
    if (dice.percent(20)) {
      value = scalars.function(value);
    }
    Expr condition = conditions.againstConstants(value);
    if (column.type().family() == Type.Family.TIME && dice.percent(30)) {
      Expr year = Operator.of("year($0)").call(Type.INT, column);
      condition = conditions.comparison(new Pair(year, Literal.of(dice.between(2019, 2020))));
    } else if (value.type().isInteger() && dice.percent(20)) {
      Type range = dice.oneOf(Type.SMALLINT, Type.INT, Type.BIGINT);
      Expr extreme = new Literal(range, dice.pick(Values.extremes(range)));
      condition = conditions.comparison(new Pair(value, extreme));
    }
    if (dice.percent(12)) {
      condition =
          conditions.constantAmong(conditions.partnered(column, from.columns(), from.columns()));
    }
    Expr filter =
        dice.oneOf(
            condition,
            condition,
            condition,
            Operator.NOT.test(condition),
            Operator.of("$0 IS NOT FALSE").test(condition),
            Operator.OR.test(condition, conditions.simple(from.columns())));
    return kit.select(List.of(scalars.key(from.columns()), column), from).withWhere(filter);
  }
}
