package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Derived.Place;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** What the shapes of one query share: the generators, fresh names, and inputs to build on. */
final class Kit {
  final Dice dice;
  final Scalars scalars;
  final Conditions conditions;
  final Aggregates aggregates;
  final Windows windows;

  private final List<Table> tables;
  private final Deque<Query> pendingInputs = new ArrayDeque<>();
  private int nestingsLeft = 2;
  private boolean hasNoise;
  private int aliases;
  private int columnNames;

  Kit(Dice dice, List<Table> tables) {
    this.dice = dice;
    this.tables = tables;
    scalars = new Scalars(dice, Leaning.draw(dice, tables));
    conditions = new Conditions(dice, scalars);
    aggregates = new Aggregates(dice, scalars);
    windows = new Windows(dice, scalars, aggregates);
  }

  String alias() {
    return "t" + ++aliases;
  }

  String columnName() {
    return "c" + ++columnNames;
  }

  Source.Scan scan() {
    return dice.weighted(tables, table -> table.rows().size() + 1.5).scan(alias());
  }

  /** Prefers a partitioned table, if there is one. */
  Source.Scan partitionedScan() {
    return dice.weighted(tables, table -> table.traits().contains(Table.Trait.PARTITIONED) ? 20 : 1)
        .scan(alias());
  }

  /** Prefers a Parquet table with rows, since Hive's readers differ on its nested columns. */
  Source.Scan parquetScan() {
    return dice.weighted(
            tables,
            table -> table.rows().isEmpty() ? 0.1 : table.storage() == Storage.PARQUET ? 4 : 1)
        .scan(alias());
  }

  Source.Scan scanAgain(Source.Scan scan) {
    return tables.stream()
        .filter(table -> table.name().equals(scan.table()))
        .findFirst()
        .orElseThrow()
        .scan(alias());
  }

  /** Returns a table, a filtered or computed view of one, or another shape. */
  Source input() {
    if (!pendingInputs.isEmpty()) {
      return derive(pendingInputs.remove());
    }
    if (scalars.leaning.hazard() == Leaning.Hazard.NOISE && !hasNoise && dice.percent(65)) {
      hasNoise = true;
      return noisy(scan());
    }
    if (nestingsLeft > 0 && dice.percent(10)) {
      nestingsLeft--;
      return derive(dice.oneOf(Shape.values()).build(this));
    }
    return dice.percent(78) ? scan() : filtered(scan());
  }

  private Source noisy(Source.Scan table) {
    List<Item> items = new ArrayList<>(items(table.columns().subList(0, 4)));
    items.add(
        new Item(Hazards.noisy(dice.pick(table.columns().subList(0, 3))), Leaning.NOISY_COLUMN));
    return derive(Select.of(items, table));
  }

  /** Rounds off any noise that reaches the query's result. */
  Query withoutNoise(Query query) {
    if (!hasNoise || query.items().stream().noneMatch(item -> item.value().type() == Type.DOUBLE)) {
      return query;
    }
    Source result = derive(query);
    return select(
        result.columns().stream()
            .map(column -> column.type() == Type.DOUBLE ? Aggregates.sixteenths(column) : column)
            .toList(),
        result);
  }

  /** Builds a random shape whose first input is the query. */
  Query around(Query inner) {
    pendingInputs.add(inner);
    Query outer = dice.oneOf(Shape.values()).build(this);
    return pendingInputs.isEmpty() ? outer : inner;
  }

  Source filtered(Source source) {
    List<Ref> scope = source.columns();
    List<Expr> values = new ArrayList<>(scalars.keys(scope, 2, 2));
    values.addAll(outputs(scope, 4));
    return derive(select(values, source).withWhere(conditions.filter(scope)));
  }

  /** Makes a query an input. One with no integer column gets one, as every scope needs. */
  Source.Derived derive(Query query) {
    Place place =
        dice.percent(86)
            ? Place.INLINE
            : dice.oneOf(Place.WITH_CLAUSE, Place.WITH_CLAUSE, Place.VIEW);
    Source.Derived derived = new Source.Derived(query, alias(), place);
    List<Ref> scope = derived.columns();
    if (!Scalars.ofType(scope, Type::isInteger).isEmpty()) {
      return derived;
    }
    return derive(select(concat(scope, List.of(scalars.asInteger(scope.get(0)))), derived));
  }

  /** Selects the values under fresh names, each once. */
  Select select(List<? extends Expr> values, Source from) {
    return Select.of(items(values.stream().distinct().toList()), from);
  }

  List<Item> items(List<? extends Expr> values) {
    return values.stream().map(value -> new Item(value, columnName())).toList();
  }

  /** Selects a key and a few more values of the source. */
  Select selectSome(Source from) {
    List<Ref> scope = from.columns();
    return select(concat(List.of(scalars.key(scope)), outputs(scope, 3)), from);
  }

  List<Expr> outputs(List<Ref> scope, int most) {
    return dice.several(
        (most + 1) / 2,
        most,
        () ->
            scalars.maybeWrapped(
                12, dice.percent(70) ? scalars.shown(scope) : scalars.columnOrPart(scope), scope));
  }

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
