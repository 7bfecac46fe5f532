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
import java.util.function.Function;
import java.util.function.Supplier;

/** What nightly loads are made of: distinct users, snapshots, logs, and times kept as text. */
final class EtlShapes extends GeneralShapes {
  private static final Operator COUNT_DISTINCT = Operator.of("count(DISTINCT $0)");

  private static final List<String> TIMES =
      List.of(
          "2020-02-28",
          "2020-02-28 00:00",
          "2020-02-28 12:30:00",
          "2020-02-28 12:30:59",
          "2020-02-28T01:00:00",
          "2020-02-29 23:59:59.5",
          "2020-02-31",
          "2020-03-01 00:00:01",
          "2019-12-31 23:59",
          "9999-12-31",
          "0000-00-00",
          "2020-2-9",
          "2020-02-28 7:05",
          "2020-02-28Z",
          "20200229",
          "2020-13-01",
          "",
          "n/a");

  private static final List<String> DOCUMENTS =
      List.of(
          "{\"a\":1,\"b\":\"x\",\"c\":{\"a\":2.50}}",
          "{\"a\":\"x\",\"c\":[{\"a\":1},{\"a\":2}]}",
          "{\"a\":null,\"b\":[1,[2]],\"a b\":true}",
          "{\"b\":1,\"b\":2} tail",
          "[{\"a\":1}]",
          "{\"a\":",
          "{}",
          "null",
          "7",
          "");

  private static final List<String> PATHS =
      List.of(
          "$.a", "$.a", "$.b", "$.c", "$.c.a", "$.b[0]", "$.c[*].a", "$.a b", "$", "$[0].a", "a");

  EtlShapes(Kit kit) {
    super(kit);
  }

  /** Distinct values of one or two columns under conditions, at times in grouping sets. */
  Query conditionalDistincts() {
    Source from = dice.percent(70) ? kit.input() : join(joinKind(), kit.input());
    List<Ref> scope = from.columns();
    List<Ref> subjects = dice.several(1, 2, () -> scalars.column(scope));
    List<Expr> calls =
        concat(
            dice.several(2, 4, () -> distinctIf(dice.early(subjects), scope)),
            dice.several(0, dice.oneOf(0, 2), () -> aggregates.any(scope)));
    List<Ref> keys = scalars.keys(scope, 0, 2);
    return maybeHaving(
        10,
        maybeFiltered(
            30,
            !keys.isEmpty() && dice.percent(20)
                ? groupingSets(from, keys, calls)
                : grouped(from, keys, calls)));
  }

  private Expr distinctIf(Ref subject, List<Ref> scope) {
    Type type = subject.type();
    Expr value =
        dice.either(
            () -> subject,
            () -> Operator.WHEN.call(type, conditions.simple(scope), subject),
            () -> Operator.WHEN.call(type, conditions.filter(scope), subject),
            () -> Operator.of("if($0, NULL, $1)").call(type, conditions.simple(scope), subject),
            () ->
                Operator.WHEN_ELSE.call(
                    type, conditions.simple(scope), subject, scalars.valueOf(scope, type)));
    return type.isInteger() && dice.percent(15)
        ? Operator.of("sum(DISTINCT $0)").call(Type.BIGINT, value)
        : COUNT_DISTINCT.call(Type.BIGINT, value);
  }

  Query distinctSubtotals() {
    Source from = dice.percent(15) ? kit.filtered(kit.scan()) : kit.input();
    List<Ref> scope = from.columns();
    List<Expr> calls =
        concat(
            dice.several(1, 2, () -> aggregates.distinct(scope)),
            dice.several(0, 2, () -> aggregates.any(scope)));
    return maybeHaving(15, maybeFiltered(40, groupingSets(from, scalars.keys(scope, 1, 3), calls)));
  }

  /** A many-to-many join under distinct counts of its key, as either side shows it. */
  Query retention() {
    Source.Scan first = kit.scan();
    Source later = dice.percent(60) ? kit.scanAgain(first) : kit.input();
    Pair user = conditions.keys(first.columns(), later.columns());
    Expr on =
        and(
            conditions.compare(user, "="),
            conditions.maybe(35, () -> conditions.extra(first.columns(), later.columns())));
    Join join = new Join(joinKind(), first, later, on);
    List<Expr> calls =
        List.of(
            COUNT_DISTINCT.call(Type.BIGINT, user.left()),
            COUNT_DISTINCT.call(Type.BIGINT, user.right()),
            dice.percent(20)
                ? aggregates.any(join.columns())
                : COUNT_DISTINCT.call(
                    Type.BIGINT,
                    Operator.WHEN.call(
                        user.right().type(), conditions.simple(join.columns()), user.right())));
    return maybeFiltered(20, grouped(join, scalars.keys(join.columns(), 0, 1), calls));
  }

  Query snapshot() {
    Source old = kit.input();
    Source delta = kit.input();
    return maybeFiltered(
        15, joinOn(Kind.FULL, old, delta, conditions.join(old.columns(), delta.columns())));
  }

  /**
   * Aggregates in a chain of full joins. As near misses, a join takes its key from one input only.
   */
  Query fullJoinChain() {
    Source model = kit.scan();
    List<Type> types = scalars.keys(model.columns(), 1, 2).stream().map(Ref::type).toList();
    Source all = keyed(types);
    List<Expr> keys = new ArrayList<>(all.columns().subList(0, types.size()));
    for (int more = dice.between(1, 3); more > 0; more--) {
      Source next = keyed(types);
      Expr on = Literal.TRUE;
      for (int i = 0; i < keys.size(); i++) {
        on = and(on, Operator.EQUALS.test(keys.get(i), next.columns().get(i)));
        if (dice.percent(92)) {
          keys.set(i, Operator.COALESCE.call(types.get(i), keys.get(i), next.columns().get(i)));
        }
      }
      all = new Join(dice.percent(93) ? Kind.FULL : joinKind(), all, next, on);
    }
    return maybeFiltered(10, kit.select(concat(keys, dice.sample(all.columns(), 5)), all));
  }

  private Source keyed(List<Type> types) {
    Source from = kit.input();
    // A bare number in GROUP BY would be a position.
    List<Expr> keys =
        types.stream()
            .map(type -> scalars.valueOf(from.columns(), type))
            .map(key -> key instanceof Ref ? key : Operator.COALESCE.call(key.type(), key, key))
            .toList();
    List<Expr> calls =
        concat(
            List.of(Aggregates.COUNT_ROWS),
            dice.several(0, 2, () -> aggregates.any(from.columns())));
    Select rows = grouped(from, keys, calls).withItems(kit.items(concat(keys, calls)));
    return kit.derive(maybeHaving(15, maybeFiltered(30, rows)));
  }

  /** The rows that have their key's extremum. The two reads are filtered alike, or not. */
  Query joinToExtremum() {
    Source.Scan rows = kit.scan();
    Source.Scan again = kit.scanAgain(rows);
    List<Ref> keys = scalars.keys(again.columns(), 1, 2).stream().distinct().toList();
    Ref value = scalars.column(again.columns());
    Function<Ref, Ref> own = column -> new Ref(rows.alias(), column.name(), column.type());
    Ref tested = scalars.key(again.columns());
    Expr bound = conditions.constantFor(tested);
    Operator differs = Operator.of("$0 <> $1");
    Select best =
        grouped(again, keys, List.of(aggregates.extremum(value)))
            .withWhere(conditions.maybe(35, () -> differs.test(tested, bound)));
    Source extrema = kit.derive(maybeHaving(10, best));
    Expr on = Operator.EQUALS.test(own.apply(value), extrema.columns().get(keys.size()));
    for (int i = dice.percent(90) ? 0 : 1; i < keys.size(); i++) {
      Operator equals = dice.percent(92) ? Operator.EQUALS : Operator.NULL_SAFE_EQUALS;
      on = and(equals.test(own.apply(keys.get(i)), extrema.columns().get(i)), on);
    }
    on =
        and(
            on,
            conditions.maybe(55, () -> differs.test(own.apply(tested), bound)),
            conditions.maybe(25, () -> conditions.extra(rows.columns(), extrema.columns())));
    return joinOn(dice.percent(70) ? Kind.INNER : anyJoinKind(), rows, extrema, on);
  }

  /**
   * A join without a key that reads, of one table, only the column by which some are partitioned.
   */
  Query rollingWindow() {
    Source events = kit.partitionedScan();
    Source days = kit.input();
    Ref day = events.columns().get(events.columns().size() - 1);
    Pair pair = conditions.partnered(day, events.columns(), days.columns());
    Expr within =
        dice.percent(70)
            ? conditions.inequality(pair)
            : Operator.OR.test(conditions.inequality(pair), Operator.IS_NULL.test(day));
    Expr on = and(within, conditions.maybe(30, () -> conditions.simple(events.columns())));
    return dice.percent(60)
        ? joinOn(anyJoinKind(), events, days, on)
        : joinOn(anyJoinKind(), days, events, on);
  }

  /** A range join on text, of which some is a date or a time. */
  Query textRange() {
    Source points = withText(1, TIMES);
    Source ranges = withText(2, TIMES);
    Expr point = points.columns().get(0);
    Expr within =
        dice.percent(50)
            ? Operator.BETWEEN.test(point, ranges.columns().get(0), ranges.columns().get(1))
            : and(
                conditions.compare(new Pair(point, ranges.columns().get(0)), dice.oneOf(">", ">=")),
                conditions.compare(
                    new Pair(point, ranges.columns().get(1)), dice.oneOf("<", "<=")));
    return dice.percent(65)
        ? joinOn(dice.percent(50) ? Kind.INNER : anyJoinKind(), points, ranges, within)
        : joinOn(anyJoinKind(), ranges, points, within);
  }

  private Source withText(int count, List<String> texts) {
    Source input = kit.input();
    List<Expr> values = dice.several(count, count, () -> text(input.columns(), texts));
    return kit.derive(
        Select.of(kit.items(concat(values, withSomeColumns(List.of(), input))), input));
  }

  /** Returns one of some texts, or NULL, as an integer column has it. */
  private Expr text(List<Ref> scope, List<String> texts) {
    StringBuilder choice = new StringBuilder("CASE abs($0 % 6)");
    List<String> some = dice.sample(texts, 5);
    for (int i = 0; i < some.size(); i++) {
      choice.append(" WHEN %d THEN '%s'".formatted(i, some.get(i)));
    }
    return Operator.of(choice + " END").call(Type.STRING, scalars.column(scope, Type::isInteger));
  }

  Query jsonFields() {
    Source from = kit.input();
    Expr document = text(from.columns(), DOCUMENTS);
    Supplier<Expr> field =
        () ->
            Operator.hiveOnly("get_json_object($0, '" + dice.pick(PATHS) + "')", "upper($0)")
                .call(Type.STRING, document);
    return parsed(from, field);
  }

  Query repeatedExpression() {
    Source from = dice.percent(60) ? kit.scan() : kit.input();
    Expr text =
        dice.percent(60)
            ? text(from.columns(), TIMES)
            : scalars.valueOf(from.columns(), Type.STRING);
    Operator costly =
        dice.oneOf(
            Operator.hiveOnly("regexp_extract($0, '([0-9]+)-|(a)', 1)", "upper($0)"),
            Operator.hiveOnly("regexp_replace($0, '[0a]', '')", "upper($0)"),
            Operator.hiveOnly("str_to_map($0, ' ', '-')['2020']", "upper($0)"),
            Operator.of("md5($0)"));
    Supplier<Expr> part =
        dice.percent(50)
            ? () ->
                Operator.hiveOnly("split($0, '-')[" + dice.between(0, 3) + "]", "upper($0)")
                    .call(Type.STRING, text)
            : () -> costly.call(Type.STRING, text);
    return parsed(from, part);
  }

  /** Shows, tests or groups by several parts of one text. */
  private Select parsed(Source from, Supplier<Expr> part) {
    List<Ref> scope = from.columns();
    List<Expr> values =
        dice.several(
            2,
            4,
            () ->
                dice.percent(75)
                    ? part.get()
                    : Operator.WHEN.call(Type.STRING, conditions.simple(scope), part.get()));
    Expr filter =
        and(
            conditions.maybe(30, () -> conditions.simple(scope)),
            conditions.maybe(55, () -> conditions.againstConstants(part.get())));
    return (dice.percent(70)
            ? kit.select(concat(List.of(scalars.key(scope)), values), from)
            : grouped(
                from,
                values.subList(0, 1),
                List.of(aggregates.exact(values.get(1)), Aggregates.COUNT_ROWS)))
        .withWhere(filter);
  }
}
