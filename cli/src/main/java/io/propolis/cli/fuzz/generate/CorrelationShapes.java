package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;
import static io.propolis.cli.fuzz.sql.Operator.and;

import io.propolis.cli.fuzz.generate.Conditions.Pair;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Expr.Subquery;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Source.Join.Kind;
import io.propolis.cli.fuzz.sql.Type;
import java.util.List;

/** Correlated subqueries that stock Hive decorrelates wrongly. */
final class CorrelationShapes extends GeneralShapes {
  CorrelationShapes(Kit kit) {
    super(kit);
  }

  /** Correlation that holds although an outer column is NULL, under each kind of subquery. */
  Query correlatedSubquery() {
    Source outer = kit.input();
    Source inner = kit.input();
    List<Ref> outside = outer.columns();
    List<Ref> inside = inner.columns();
    Expr equal = conditions.equality(outside, inside);
    Expr correlation =
        dice.either(
            () -> Operator.OR.test(equal, conditions.equality(outside, inside)),
            () -> Operator.OR.test(equal, conditions.extra(outside, inside)),
            () -> Operator.OR.test(equal, Operator.IS_NULL.test(scalars.key(outside))),
            () -> and(equal, dice.percent(30) ? in(inside, kit.scan()) : Literal.TRUE),
            () -> conditions.extra(outside, inside));
    Expr scalar =
        new Subquery(
            kit.select(List.of(aggregates.exact(scalars.number(inside))), inner)
                .withWhere(correlation));
    Pair keys = conditions.columns(outside, inside);
    Expr values = new Subquery(kit.select(List.of(keys.right()), inner).withWhere(correlation));
    Select select = shown(outer);
    Expr exists = exists(dice.percent(40), inner, correlation);
    return dice.oneOf(
        select.withWhere(exists),
        select.withWhere(exists),
        select.withWhere(Operator.OR.test(exists, conditions.simple(outside))),
        select.withWhere(dice.oneOf(Operator.IN, Operator.NOT_IN).test(keys.left(), values)),
        select.withWhere(conditions.comparison(new Pair(scalars.number(outside), scalar))),
        select.withItems(concat(select.items(), kit.items(List.of(scalar)))));
  }

  Query correlatedLimit() {
    Source outer = kit.input();
    Source inner = kit.input();
    Pair pair = conditions.columns(outer.columns(), inner.columns());
    Select values =
        kit.select(List.of(pair.right()), inner)
            .withWhere(conditions.join(outer.columns(), inner.columns()));
    return dice.percent(50)
        ? withValue(outer, values.withLimit(1))
        : shown(outer)
            .withWhere(
                Operator.IN.test(pair.left(), new Subquery(values.withLimit(dice.between(1, 2)))));
  }

  /** A value that is not NULL, or not 0, for an outer row without partners. */
  Query correlatedAggregate() {
    Source outer = kit.input();
    Source inner = kit.input();
    Ref number = scalars.number(inner.columns());
    Expr call =
        dice.either(
            () -> aggregates.exact(number),
            () -> aggregates.exact(number),
            () -> aggregates.neverNull(number),
            () -> aggregates.of(number));
    Expr value =
        dice.percent(25)
            ? call
            : dice.oneOf(Operator.COALESCE, Operator.PLUS).call(call.type(), call, Literal.of(1));
    return withValue(
        outer,
        kit.select(List.of(value), inner)
            .withWhere(conditions.join(outer.columns(), inner.columns())));
  }

  /** A value of any type from the one row with a given id, which may be computed. */
  Query scalarLookup() {
    Source outer = kit.input();
    Source inner = kit.scan();
    Expr key =
        scalars.maybeWrapped(60, scalars.column(outer.columns(), Type::isInteger), outer.columns());
    List<Ref> stored = Scalars.collections(inner.columns());
    Ref value =
        stored.isEmpty() || dice.percent(50)
            ? scalars.column(inner.columns())
            : scalars.pick(stored);
    return withValue(
        outer,
        kit.select(List.of(value), inner)
            .withWhere(Operator.EQUALS.test(WindowShapes.id(inner), key)));
  }

  Query existsAsValue() {
    Source outer = kit.input();
    Source inner = kit.input();
    Expr condition =
        and(
            conditions.maybe(70, () -> conditions.equality(outer.columns(), inner.columns())),
            conditions.inequality(conditions.columns(outer.columns(), inner.columns())));
    Expr flag =
        Operator.WHEN_ELSE.call(
            Type.INT, exists(dice.percent(30), inner, condition), Literal.of(1), Literal.of(0));
    return kit.select(concat(kit.outputs(outer.columns(), 2), List.of(flag)), outer);
  }

  private Select withValue(Source outer, Select scalar) {
    return kit.select(
        concat(kit.outputs(outer.columns(), 2), List.of(new Subquery(scalar))), outer);
  }

  /** One outer value, compared with both tables of the subquery. */
  Query correlatedJoin() {
    Source outer = kit.input();
    Source first = kit.input();
    Source second = kit.input();
    List<Ref> value = List.of(scalars.column(outer.columns(), Type::isInteger));
    Expr both =
        and(
            conditions.equality(value, first.columns()),
            conditions.equality(value, second.columns()));
    Source inner = new Join(Kind.INNER, first, second, Literal.TRUE);
    return shown(outer).withWhere(exists(dice.percent(30), inner, both));
  }

  Query nestedSubquery() {
    Source outer = kit.input();
    Source inner = kit.input();
    Expr condition =
        and(conditions.equality(outer.columns(), inner.columns()), in(inner.columns(), kit.scan()));
    return shown(outer).withWhere(exists(dice.percent(30), inner, condition));
  }

  Query existsUnderOr() {
    Source outer = kit.input();
    Source inner = kit.input();
    Expr exists =
        exists(
            dice.percent(30),
            inner,
            conditions.inequality(conditions.columns(outer.columns(), inner.columns())));
    return shown(outer).withWhere(Operator.OR.test(exists, conditions.simple(outer.columns())));
  }
}
