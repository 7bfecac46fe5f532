package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;
import static io.propolis.cli.fuzz.sql.Operator.and;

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
import java.util.List;
import java.util.function.Supplier;

/** Aggregates that could run earlier, in two steps, or together. */
final class AggregateShapes extends GeneralShapes {
  AggregateShapes(Kit kit) {
    super(kit);
  }

  /** The arguments come from one side, from either side, or from both at once. */
  Query overJoin() {
    Join first = join(joinKind(), kit.input());
    Join join = dice.percent(20) ? join(joinKind(), first) : first;
    List<Ref> left = join.left().columns();
    List<Ref> right = join.right().columns();
    List<Ref> measured = dice.oneOf(left, left, right, join.columns());
    List<Ref> keys = scalars.keys(dice.oneOf(left, right, right), dice.percent(20) ? 0 : 1, 2);
    List<Expr> calls = dice.several(keys.isEmpty() ? 1 : 0, 3, () -> aggregates.any(measured));
    return maybeHaving(10, maybeFiltered(20, grouped(join, keys, calls)));
  }

  Query groupingSets() {
    Source from = dice.percent(65) ? kit.input() : join(joinKind(), kit.input());
    List<Ref> scope = from.columns();
    List<Expr> calls = dice.several(1, 3, () -> aggregates.any(scope));
    return maybeHaving(15, maybeFiltered(30, groupingSets(from, scalars.keys(scope, 2, 4), calls)));
  }

  Query mixedDistinct() {
    Source from = kit.input();
    List<Ref> scope = from.columns();
    List<Expr> calls =
        concat(
            dice.several(1, 3, () -> aggregates.distinct(scope)),
            dice.several(dice.percent(20) ? 0 : 1, 2, () -> aggregates.any(scope)));
    List<Ref> keys = scalars.keys(scope, 0, 2);
    return maybeFiltered(
        30,
        !keys.isEmpty() && dice.percent(8)
            ? groupingSets(from, keys, calls)
            : grouped(from, keys, calls));
  }

  /** Aggregates of one source under different filters: as subqueries, joined, or in a union. */
  Query siblings() {
    Source from = dice.percent(75) ? kit.input() : join(joinKind(), kit.input());
    List<Ref> scope = from.columns();
    Expr common = conditions.maybe(25, () -> conditions.simple(scope));
    Supplier<Expr> filter = () -> and(common, conditions.maybe(88, () -> conditions.filter(scope)));
    List<Ref> keys = dice.percent(45) ? List.of() : scalars.keys(scope, 1, 2);
    Expr call = aggregates.any(scope);
    Supplier<Select> global =
        () -> grouped(from, List.of(), List.of(aggregates.any(scope))).withWhere(filter.get());
    Supplier<Select> keyed =
        () ->
            grouped(from, keys, dice.several(1, 2, () -> aggregates.any(scope)))
                .withWhere(filter.get());
    Supplier<Query> alike = () -> grouped(from, keys, List.of(call)).withWhere(filter.get());
    return dice.either(
        () -> asSubqueries(dice.several(2, 3, global)),
        () -> joined(dice.several(2, 3, keyed), keys.size()),
        () -> joined(dice.several(2, 2, keyed), keys.size()),
        () -> new Query.SetOperation("UNION ALL", alike.get(), alike.get()));
  }

  private Query asSubqueries(List<Select> siblings) {
    Source outer = kit.scan();
    List<Subquery> values = siblings.stream().map(Subquery::new).toList();
    return kit.select(concat(List.of(scalars.key(outer.columns())), values), outer);
  }

  private Query joined(List<Select> siblings, int keyCount) {
    Source first = kit.derive(siblings.get(0));
    Source all = first;
    for (Select sibling : siblings.subList(1, siblings.size())) {
      Source next = kit.derive(maybeHaving(10, sibling));
      Operator equals = dice.percent(80) ? Operator.EQUALS : Operator.NULL_SAFE_EQUALS;
      Expr on = Literal.TRUE;
      for (int key = dice.percent(90) ? 0 : 1; key < keyCount; key++) {
        on = and(on, equals.test(first.columns().get(key), next.columns().get(key)));
      }
      all = new Join(keyCount == 0 ? Kind.INNER : joinKind(), all, next, on);
    }
    return maybeFiltered(15, kit.select(all.columns(), all));
  }
}
