package io.propolis.cli.fuzz.generate;

import io.propolis.cli.fuzz.form.Change;
import io.propolis.cli.fuzz.form.CreateAs;
import io.propolis.cli.fuzz.form.Export;
import io.propolis.cli.fuzz.form.Fetch;
import io.propolis.cli.fuzz.form.Form;
import io.propolis.cli.fuzz.form.Insert;
import io.propolis.cli.fuzz.form.Insert.Option;
import io.propolis.cli.fuzz.form.Merge;
import io.propolis.cli.fuzz.form.Prepared;
import io.propolis.cli.fuzz.sql.Expr;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Expr.Ref;
import io.propolis.cli.fuzz.sql.Expr.Subquery;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Operator;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Select;
import io.propolis.cli.fuzz.sql.Source;
import io.propolis.cli.fuzz.sql.Source.Derived;
import io.propolis.cli.fuzz.sql.Source.Scan;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Puts queries into statements: writes of every kind, and prepared statements. */
public final class Forms {
  /** Not a name that {@link Kit} gives. */
  private static final String OUTER_ALIAS = "u";

  private final Dice dice;

  /** A form with a query, which it may not fit. */
  public record Statement(Form form, Query query) {}

  public Forms(Dice dice) {
    this.dice = dice;
  }

  public Fetch fetch() {
    return new Fetch(dice.percent(40));
  }

  /** Adds a filter with a parameter, if the query has an integer column. */
  public Statement prepared(Query query) {
    Source rows = new Derived(query, OUTER_ALIAS, Derived.Place.INLINE);
    List<Item> items =
        rows.columns().stream().map(column -> new Item(column, column.name())).toList();
    Expr filter =
        Scalars.ofType(rows.columns(), Type::isInteger).stream()
            .findFirst()
            .map(Prepared.AT_LEAST_PARAMETER::test)
            .orElse(Literal.TRUE);
    return new Statement(new Prepared(), Select.of(items, rows).withWhere(filter));
  }

  public Statement write(Query query, List<Table> tables) {
    if (dice.percent(55)) {
      return new Statement(insert(query), query);
    }
    if (dice.percent(45)) {
      return new Statement(new CreateAs(storage(), fetch()), query);
    }
    return dice.either(
        () -> new Statement(new Export(), query),
        () -> new Statement(new Merge(), query),
        () -> new Statement(dice.oneOf(Change.values()), selection(query, tables)));
  }

  private Insert insert(Query query) {
    Storage storage = storage();
    Set<Option> options = EnumSet.noneOf(Option.class);
    for (Option option : Option.values()) {
      int chance =
          switch (option) {
            case OVERWRITE -> 40;
            case SURROGATE_KEY -> storage.isTransactional() ? 45 : 0;
            case DEFAULT_VALUE, CHECK -> storage.isTransactional() ? 20 : 0;
            case STATIC_PARTITION, DYNAMIC_PARTITION, BUCKETS -> 16;
            case OLD_ROW -> 10;
            case SECOND_TARGET -> endsInFilter(query) ? 60 : 10;
          };
      if (dice.percent(chance)) {
        options.add(option);
      }
    }
    if (options.contains(Option.OVERWRITE)) {
      // Hive's grammar has no column list there.
      options.removeAll(Set.of(Option.DEFAULT_VALUE, Option.SURROGATE_KEY));
    }
    return new Insert(storage, options);
  }

  /** Hive merges such a filter with that of a multi-insert's branch. */
  private static boolean endsInFilter(Query query) {
    return query instanceof Select select && !select.having().equals(Literal.TRUE);
  }

  private Storage storage() {
    return dice.percent(40)
        ? dice.oneOf(Storage.ACID, Storage.ACID, Storage.INSERT_ONLY)
        : dice.oneOf(
            Storage.TEXT, Storage.TEXT, Storage.ORC, Storage.ORC, Storage.PARQUET, Storage.AVRO);
  }

  /** Selects rows of a table: by the query's own filter if it reads one, or else by its result. */
  private Query selection(Query query, List<Table> tables) {
    if (query instanceof Select select
        && select.from() instanceof Scan scan
        && !select.where().equals(Literal.TRUE)) {
      return Change.selection(scan, select.where());
    }
    Source rows = new Derived(query, OUTER_ALIAS, Derived.Place.INLINE);
    List<Ref> integers = Scalars.ofType(rows.columns(), Type::isInteger);
    if (integers.isEmpty()) {
      return query;
    }
    Scan scan = tables.get(0).scan("changing");
    Query values = Select.of(List.of(new Item(dice.pick(integers), "wanted")), rows);
    return Change.selection(scan, Operator.IN.test(scan.columns().get(0), new Subquery(values)));
  }
}
