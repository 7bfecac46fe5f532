package io.propolis.cli.fuzz.form;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Storage;
import io.propolis.sandbox.rows.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that a write fills. It has a column for each of the query's, of the same name. */
public final class Target {
  /** Holds all tables of a run. Its name decides in which order Hive shares work. */
  public static final String DATABASE = "propolis_fuzz";

  static final String NAME = "written";
  static final String DROP = "DROP TABLE IF EXISTS " + NAME;

  private Target() {}

  static String folder(String table) {
    return "${hiveconf:hive.metastore.warehouse.dir}/" + DATABASE + ".db/" + table;
  }

  static Probe folders(String table) {
    return new Probe(Probe.Aspect.FOLDERS, "dfs -ls -R " + folder(table));
  }

  static Probe rows(String columns) {
    return new Probe(Probe.Aspect.ROWS, "SELECT " + columns + " FROM " + NAME);
  }

  static List<String> names(Query query) {
    return query.items().stream().map(Item::name).toList();
  }

  static List<String> declarations(Query query) {
    return query.items().stream()
        .map(item -> item.name() + " " + item.value().type().sql())
        .toList();
  }

  static boolean holds(Storage storage, Query query) {
    return query.items().stream().allMatch(item -> storage.holds(item.value().type()));
  }

  /** Returns the position of the query's first integer column, or -1. */
  static int firstInteger(Query query) {
    return query.items().stream()
        .map(item -> item.value().type().isInteger())
        .toList()
        .indexOf(true);
  }

  /** Returns a row that is NULL but for the first integer column. */
  static Row rowWith(Query query, int value) {
    List<@Nullable String> values =
        new ArrayList<>(Collections.nCopies(query.items().size(), null));
    values.set(firstInteger(query), Integer.toString(value));
    return new Row(values);
  }

  /** Returns the select list that gives {@link #rowWith}. */
  static String valuesWith(Query query, int value) {
    Row row = rowWith(query, value);
    return IntStream.range(0, row.values().size())
        .mapToObj(at -> new Literal(query.items().get(at).value().type(), row.values().get(at)))
        .map(literal -> literal.sql(Dialect.HIVE))
        .collect(joining(", "));
  }
}
