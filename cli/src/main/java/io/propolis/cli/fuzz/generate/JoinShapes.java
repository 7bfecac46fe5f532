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

/** Joins that Hive runs as cross products, in a poor order, or for nothing. */
final class JoinShapes extends GeneralShapes {
  private static final Operator ARRAY_CONTAINS =
      Operator.of("array_contains($0, $1)", "coalesce(list_contains($0, $1), false)");

  JoinShapes(Kit kit) {
    super(kit);
  }

  /** The upper join reads the preserved side; as near misses, the padded side or both. */
  Query innerOverOuter() {
    Join outer = join(dice.oneOf(Kind.LEFT, Kind.LEFT, Kind.RIGHT, Kind.FULL), kit.input());
    Source preserved = outer.kind() == Kind.RIGHT ? outer.right() : outer.left();
    List<Ref> read = dice.percent(75) ? preserved.columns() : outer.columns();
    Source filter = dice.percent(70) ? kit.filtered(kit.scan()) : kit.input();
    Expr on =
        and(
            conditions.join(read, filter.columns()),
            conditions.maybe(20, () -> conditions.extra(outer.columns(), filter.columns())));
    Join top = new Join(dice.percent(85) ? Kind.INNER : joinKind(), outer, filter, on);
    List<Expr> values =
        concat(kit.outputs(outer.left().columns(), 2), kit.outputs(outer.right().columns(), 2));
    return maybeFiltered(15, kit.select(concat(values, kit.outputs(filter.columns(), 1)), top));
  }

  /** Three to eight inputs, each joined in any way to one or two of those before it. */
  Query graph() {
    Source all = kit.input();
    List<Source> visible = new ArrayList<>(List.of(all));
    Expr where = Literal.TRUE;
    for (int left = dice.between(2, 7); left > 0; left--) {
      Source next = dice.percent(75) ? kit.scan() : kit.input();
      Expr on = conditions.join(dice.pick(visible).columns(), next.columns());
      Kind kind = dice.percent(45) ? Kind.INNER : dice.percent(40) ? Kind.LEFT : anyJoinKind();
      if (dice.percent(12)) {
        where = and(where, exists(true, next, on));
        continue;
      }
      if (kind != Kind.SEMI && dice.percent(20)) {
        on = and(on, conditions.join(dice.pick(visible).columns(), next.columns()));
      }
      all = new Join(kind, all, next, on);
      if (kind != Kind.SEMI) {
        visible.add(next);
      }
    }
    List<Ref> scope = all.columns();
    where = and(where, conditions.maybe(30, () -> conditions.filter(scope)));
    return kit.select(concat(List.of(scalars.key(scope)), kit.outputs(scope, 4)), all)
        .withWhere(where);
  }

  Query disjunctive() {
    Source left = kit.input();
    Source right = kit.input();
    Supplier<Expr> branch =
        () ->
            dice.percent(92)
                ? conditions.join(left.columns(), right.columns())
                : conditions.extra(left.columns(), right.columns());
    return withoutKey(
        left, right, dice.several(2, 3, branch).stream().reduce(Operator.OR::test).orElseThrow());
  }

  /** Bounds are two columns, which makes some ranges inverted, or a column and an offset. */
  Query range() {
    Source points = kit.input();
    Source ranges = kit.input();
    Ref column =
        scalars.column(
            points.columns(),
            type -> type.family() == Type.Family.NUMBER || type.family() == Type.Family.TIME);
    Pair pair = conditions.partnered(column, points.columns(), ranges.columns());
    Expr point = pair.left();
    Expr start = pair.right();
    Expr low = dice.percent(75) ? start : scalars.shifted(start, -dice.between(1, 3));
    Expr high =
        dice.percent(55)
            ? scalars.shifted(start, dice.oneOf(0, 1, 1, 2, 3, 7, 1000, -1))
            : scalars.valueOf(ranges.columns(), start.type());
    Expr within =
        dice.percent(45)
            ? Operator.BETWEEN.test(point, low, high)
            : and(
                conditions.compare(new Pair(point, low), dice.oneOf(">", ">=")),
                conditions.compare(new Pair(point, high), dice.oneOf("<", "<=")));
    return dice.percent(65)
        ? withoutKey(points, ranges, within)
        : withoutKey(ranges, points, within);
  }

  Query arrayContains() {
    Source owners = kit.input();
    Source elements = kit.input();
    Ref element =
        dice.percent(70) ? scalars.key(elements.columns()) : scalars.column(elements.columns());
    List<Type> stored =
        Scalars.collections(owners.columns()).stream()
            .map(Ref::type)
            .filter(Type::isStoredArray)
            .map(Type::element)
            .toList();
    if (!stored.isEmpty() && dice.percent(60)) {
      element = scalars.column(elements.columns(), dice.pick(stored)::equals);
    }
    Expr array = scalars.array(owners.columns(), element.type());
    if (dice.percent(50)) {
      List<Ref> kept = withSomeColumns(List.of(), owners);
      owners = kit.derive(kit.select(concat(kept, List.of(array)), owners));
      array = owners.columns().get(kept.size());
    }
    Expr contains = ARRAY_CONTAINS.test(array, element);
    return dice.percent(60)
        ? withoutKey(owners, elements, contains)
        : withoutKey(elements, owners, contains);
  }

  /** Any type of join on a condition that gives Hive no key to shuffle by. */
  private Select withoutKey(Source left, Source right, Expr condition) {
    Kind kind = dice.percent(50) ? Kind.INNER : anyJoinKind();
    Expr extra = conditions.maybe(25, () -> conditions.extra(left.columns(), right.columns()));
    return joinOn(kind, left, right, and(condition, extra));
  }

  /** One side of a join only filters, under a consumer that may or may not count duplicates. */
  Query duplicateBlind() {
    Join join = join(dice.percent(80) ? Kind.INNER : joinKind(), kit.input());
    List<Ref> read = dice.oneOf(join.left(), join.left(), join.right()).columns();
    List<Ref> keys = scalars.keys(read, 1, 2);
    List<Expr> calls =
        dice.several(
            1,
            2,
            () ->
                dice.either(
                    () -> aggregates.extremum(scalars.column(read)),
                    () -> aggregates.extremum(scalars.column(read)),
                    () -> aggregates.distinct(read),
                    () -> aggregates.any(read)));
    return dice.either(
        () -> maybeFiltered(30, kit.select(keys, join).withDistinct(true)),
        () -> grouped(join, dice.percent(70) ? keys : List.of(), calls),
        () -> grouped(join, keys, calls),
        () -> {
          Select rows = kit.select(keys, join);
          Source values = kit.derive(dice.percent(25) ? rows.withLimit(4) : rows);
          Source outer = kit.input();
          return dice.percent(50)
              ? shown(outer).withWhere(in(outer.columns(), values))
              : shown(values).withDistinct(true);
        });
  }

  Query existsWithInequality() {
    Source left = kit.input();
    Source right = kit.input();
    Supplier<Expr> inequality =
        () ->
            conditions.compare(
                conditions.columns(left.columns(), right.columns()),
                dice.oneOf("<>", "<>", "<", "<=", ">", ">="));
    Expr condition =
        and(
            conditions.maybe(88, () -> conditions.join(left.columns(), right.columns())),
            inequality.get(),
            conditions.maybe(12, inequality));
    return existence(dice.percent(50), left, right, condition);
  }

  /** Nothing reads the padded side, which is unique on the join key, or nearly. */
  Query unusedOuter() {
    Source kept = kit.input();
    Source input = kit.input();
    List<Ref> keys = scalars.keys(input.columns(), 1, dice.oneOf(1, 2));
    List<Expr> calls = List.of(aggregates.any(input.columns()));
    Source unused =
        dice.either(
            () -> kit.derive(grouped(input, keys, calls)),
            () -> kit.derive(kit.select(keys, input).withDistinct(true)),
            () -> kit.derive(new WindowShapes(kit).topRow(input, keys)),
            () ->
                kit.derive(dice.percent(50) ? groupingSets(input, keys, calls) : aggregate(input)),
            kit::scan,
            kit::scan);
    List<Ref> unique =
        unused instanceof Source.Scan
            ? List.of(dice.percent(60) ? WindowShapes.id(unused) : unused.columns().get(0))
            : unused.columns().stream().limit(dice.percent(85) ? keys.size() : 1).toList();
    Expr on = conditions.maybe(20, () -> conditions.extra(kept.columns(), unused.columns()));
    for (Ref key : unique) {
      Pair pair = conditions.partnered(key, unused.columns(), kept.columns());
      Operator equals = dice.percent(88) ? Operator.EQUALS : Operator.NULL_SAFE_EQUALS;
      on =
          and(
              equals.test(pair.right(), scalars.maybeWrapped(12, pair.left(), unused.columns())),
              on);
    }
    Join join =
        dice.percent(75)
            ? new Join(dice.percent(88) ? Kind.LEFT : joinKind(), kept, unused, on)
            : new Join(Kind.RIGHT, unused, kept, on);
    return kit.select(kit.outputs(kept.columns(), 3), join).withDistinct(dice.percent(12));
  }

  Query setOperation() {
    String keyword = dice.oneOf("INTERSECT", "EXCEPT") + (dice.percent(20) ? " ALL" : "");
    return setOperation(keyword, kit.input());
  }
}
