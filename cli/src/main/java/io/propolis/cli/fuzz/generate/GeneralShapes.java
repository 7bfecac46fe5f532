package io.propolis.cli.fuzz.generate;

import static io.propolis.cli.fuzz.generate.Kit.concat;
import static io.propolis.cli.fuzz.sql.Operator.and;

import io.propolis.cli.fuzz.generate.Conditions.Pair;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Expr.Subquery;
import io.propolis.cli.fuzz.sql.Grouping;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Join;
import io.propolis.cli.fuzz.sql.Source.Join.Kind;
import io.propolis.cli.fuzz.sql.Type;
import java.util.ArrayList;
import java.util.List;

/** The relational operators with random contents: a shape of their own, and parts of the others. */
class GeneralShapes {
  final Kit kit;
  final Dice dice;
  final Scalars scalars;
  final Conditions conditions;
  final Aggregates aggregates;

  GeneralShapes(Kit kit) {
    this.kit = kit;
    dice = kit.dice;
    scalars = kit.scalars;
    conditions = kit.conditions;
    aggregates = kit.aggregates;
  }

  /** Stacks two or three operators, with no rule in mind. */
  final Query anything() {
    Query query = operator(kit.input());
    for (int more = dice.between(1, 2); more > 0; more--) {
      query = operator(kit.derive(query));
    }
    return query;
  }

  private Query operator(Source input) {
    return dice.either(
        () -> maybeFiltered(50, kit.selectSome(join(anyJoinKind(), input))),
        () -> maybeFiltered(50, kit.selectSome(join(joinKind(), join(joinKind(), input)))),
        () -> maybeHaving(30, aggregate(input)),
        () -> window(input),
        () -> setOperation(dice.oneOf("UNION ALL", "UNION", "INTERSECT", "EXCEPT"), input),
        () -> existence(input),
        () -> maybeFiltered(80, kit.selectSome(input).withDistinct(dice.percent(50))),
        () -> kit.selectSome(input).withLimit(dice.between(1, 6)));
  }

  /** Returns an inner or outer join type. */
  final Kind joinKind() {
    return dice.oneOf(
        Kind.INNER, Kind.INNER, Kind.INNER, Kind.LEFT, Kind.LEFT, Kind.RIGHT, Kind.FULL);
  }

  final Kind anyJoinKind() {
    return dice.percent(20) ? Kind.SEMI : dice.oneOf(Kind.values());
  }

  final Join join(Kind kind, Source left) {
    Source right = kit.input();
    return new Join(kind, left, right, conditions.join(left.columns(), right.columns()));
  }

  /**
   * Shows both sides of a join. An inner join may use WHERE; a semi join may become an anti join.
   */
  final Select joinOn(Kind kind, Source left, Source right, Expr condition) {
    if (kind == Kind.SEMI) {
      return existence(dice.percent(50), left, right, condition);
    }
    List<Expr> values = new ArrayList<>(List.of(scalars.key(left.columns())));
    values.addAll(kit.outputs(right.columns(), 2));
    values.addAll(kit.outputs(left.columns(), 2));
    return kind == Kind.INNER && dice.percent(30)
        ? kit.select(values, new Join(kind, left, right, Literal.TRUE)).withWhere(condition)
        : kit.select(values, new Join(kind, left, right, condition));
  }

  final Select maybeFiltered(int chance, Select select) {
    Expr filter = conditions.maybe(chance, () -> conditions.filter(select.from().columns()));
    return select.withWhere(and(select.where(), filter));
  }

  final Select maybeHaving(int chance, Select select) {
    Item tested = select.items().get(select.items().size() - 1);
    return select.withHaving(
        conditions.maybe(chance, () -> conditions.againstConstants(tested.value())));
  }

  /** Groups by up to three keys, at times in grouping sets. */
  final Select aggregate(Source from) {
    List<Ref> scope = from.columns();
    List<Ref> keys = scalars.keys(scope, dice.percent(10) ? 0 : 1, 3);
    List<Expr> calls = dice.several(1, 3, () -> aggregates.any(scope));
    return !keys.isEmpty() && dice.percent(20)
        ? groupingSets(from, keys, calls)
        : grouped(from, keys, calls);
  }

  final Select grouped(Source from, List<? extends Expr> keys, List<Expr> calls) {
    return kit.select(concat(keys, calls), from)
        .withGrouping(Grouping.by(keys.stream().distinct().toList()));
  }

  final Select groupingSets(Source from, List<Ref> keys, List<Expr> calls) {
    Grouping.Form form = dice.oneOf(Grouping.Form.ROLLUP, Grouping.Form.CUBE, Grouping.Form.SETS);
    int all = (1 << keys.size()) - 1;
    int some = dice.between(1, all);
    // Every key must be in some set. A set may repeat, and may be empty.
    List<Integer> sets =
        concat(
            List.of(some, dice.percent(50) ? all : all & ~some),
            dice.several(0, 1, () -> dice.between(0, all)));
    List<Expr> values = new ArrayList<>(keys);
    if (dice.percent(40)) {
      values.add(Operator.of("grouping($0)").call(Type.BIGINT, dice.pick(keys)));
    }
    if (dice.percent(20)) {
      values.add(groupingId(keys));
    }
    return kit.select(concat(values, calls), from)
        .withGrouping(
            new Grouping(
                form,
                List.copyOf(keys),
                dice.percent(85) ? sets.stream().distinct().toList() : sets));
  }

  private static Expr groupingId(List<Ref> keys) {
    String arguments = String.join(", ", List.of("$0", "$1", "$2", "$3").subList(0, keys.size()));
    return Operator.of("grouping__id", "grouping(" + arguments + ")")
        .call(Type.BIGINT, keys.toArray(Expr[]::new));
  }

  /** One or two windows, whose partition keys are the same, overlap or differ. */
  final Select window(Source from) {
    List<Ref> partition = scalars.keys(from.columns(), dice.percent(10) ? 0 : 1, 2);
    List<Ref> scope = withSomeColumns(partition, from);
    List<Expr> values = new ArrayList<>(scope);
    values.add(
        dice.percent(45)
            ? kit.windows.positional(partition, scope)
            : kit.windows.tieSafe(partition, scope));
    if (dice.percent(40)) {
      values.add(
          kit.windows.tieSafe(dice.percent(40) ? partition : scalars.keys(scope, 0, 2), scope));
    }
    return kit.select(values, from);
  }

  /** Returns the keys and two more columns of the source: enough to be a scope. */
  final List<Ref> withSomeColumns(List<Ref> keys, Source from) {
    List<Ref> scope = from.columns();
    List<Ref> more = List.of(scalars.column(scope, Type::isInteger), scalars.column(scope));
    return Kit.<Ref>concat(keys, more).stream().distinct().toList();
  }

  final Query setOperation(String keyword, Source first) {
    List<Ref> columns = scalars.keys(first.columns(), 1, 3);
    Query query = maybeFiltered(20, kit.select(columns, first));
    for (int more = dice.oneOf(1, 1, 1, 2); more > 0; more--) {
      Source next = kit.input();
      List<Expr> values =
          columns.stream().map(column -> scalars.valueOf(next.columns(), column.type())).toList();
      query =
          new Query.SetOperation(
              keyword, query, maybeFiltered(25, Select.of(kit.items(values), next)));
    }
    return query;
  }

  /** Keeps the rows that have, or lack, a partner in another input. */
  final Select existence(Source left) {
    Source right = kit.input();
    if (dice.percent(65)) {
      return existence(
          dice.percent(45), left, right, conditions.join(left.columns(), right.columns()));
    }
    if (dice.percent(75)) {
      return shown(left).withWhere(in(left.columns(), right));
    }
    Pair keys = conditions.keys(left.columns(), right.columns());
    Join padded = new Join(Kind.LEFT, left, right, conditions.compare(keys, "="));
    return Select.of(shown(left).items(), padded).withWhere(Operator.IS_NULL.test(keys.right()));
  }

  /** Returns IN or NOT IN over the source, at times correlated. */
  final Expr in(List<Ref> outer, Source inner) {
    Pair keys = conditions.keys(outer, inner.columns());
    Select values =
        kit.select(List.of(keys.right()), inner)
            .withWhere(conditions.maybe(20, () -> conditions.extra(outer, inner.columns())));
    return (dice.percent(80) ? Operator.IN : Operator.NOT_IN)
        .test(keys.left(), new Subquery(maybeFiltered(40, values)));
  }

  /** Writes a semi or anti join as a join or as a subquery. */
  final Select existence(boolean anti, Source left, Source right, Expr condition) {
    if (!anti && dice.percent(35)) {
      return shown(new Join(Kind.SEMI, left, right, condition));
    }
    return shown(left).withWhere(exists(anti, right, condition));
  }

  final Expr exists(boolean negated, Source inner, Expr condition) {
    Select partners = kit.select(List.of(Literal.of(1)), inner).withWhere(condition);
    return (negated ? Operator.NOT_EXISTS : Operator.EXISTS).test(new Subquery(partners));
  }

  /** Selects all of a narrow source, so that no operator in it is pruned; some of a wide one. */
  final Select shown(Source from) {
    List<Ref> columns =
        from.columns().stream().filter(column -> column.type() != Type.ARRAY).toList();
    return columns.size() <= 7 && dice.percent(85)
        ? kit.select(columns, from)
        : kit.selectSome(from);
  }
}
