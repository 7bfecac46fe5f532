package io.propolis.sandbox.fuzz.sql;

import static java.util.stream.Collectors.joining;

import io.propolis.sandbox.fuzz.sql.Expr.Literal;
import io.propolis.sandbox.fuzz.sql.Expr.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A table with its rows, and the statements that create it. */
public record Table(
    String name, List<Column> columns, Set<Trait> traits, List<List<Literal>> rows) {
  /** The column that is unique and never NULL in every table. */
  public static final String ID = "id";

  /**
   * A stored column.
   *
   * @param portable false if it may hold values on which the engines differ by design: NaN, numbers
   *     that overflow, trailing spaces
   */
  public record Column(String name, Type type, boolean portable) {}

  /** How Hive stores the table. Without any, it is one text file with no column statistics. */
  public enum Trait {
    ORC,
    /** By the last column. */
    PARTITIONED,
    /** {@link #ID} is declared as a key that the optimizer may rely on. */
    PRIMARY_KEY,
    COLUMN_STATISTICS
  }

  public Source.Scan scan(String alias) {
    return new Source.Scan(
        name,
        alias,
        columns.stream().map(column -> new Ref(alias, column.name(), column.type())).toList());
  }

  public Table withRows(List<List<Literal>> value) {
    return new Table(name, columns, traits, value);
  }

  public Table withTraits(Set<Trait> value) {
    return new Table(name, columns, value, rows);
  }

  /** Keeps the named columns, and those that the table's traits need. */
  public Table withColumns(Set<String> names) {
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .filter(at -> names.contains(columns.get(at).name()) || isStructural(at))
            .boxed()
            .toList();
    return new Table(
        name,
        kept.stream().map(columns::get).toList(),
        traits,
        rows.stream().map(row -> kept.stream().map(row::get).toList()).toList());
  }

  private boolean isStructural(int position) {
    return columns.get(position).name().equals(ID)
        || (traits.contains(Trait.PARTITIONED) && position == columns.size() - 1);
  }

  /** Returns the statements that replace any table of this name by this one. */
  public List<String> statements(Dialect dialect) {
    List<String> statements = new ArrayList<>();
    statements.add("DROP TABLE IF EXISTS " + name);
    statements.add(
        "CREATE TABLE " + name + dialect.choose(hiveLayout(), " (" + declare(columns) + ")"));
    if (!rows.isEmpty()) {
      if (dialect == Dialect.HIVE) {
        statements.add(
            "set hive.stats.column.autogather=" + traits.contains(Trait.COLUMN_STATISTICS));
      }
      statements.add(
          rows.stream()
              .map(row -> row.stream().map(Table::cell).collect(joining(", ", "  (", ")")))
              .collect(joining(",\n", "INSERT INTO " + name + " VALUES\n", "")));
    }
    return statements;
  }

  private String hiveLayout() {
    int stored = columns.size() - (traits.contains(Trait.PARTITIONED) ? 1 : 0);
    List<Column> partition = columns.subList(stored, columns.size());
    return " ("
        + declare(columns.subList(0, stored))
        + (traits.contains(Trait.PRIMARY_KEY) ? ", PRIMARY KEY (" + ID + ") DISABLE RELY)" : ")")
        + (partition.isEmpty() ? "" : " PARTITIONED BY (" + declare(partition) + ")")
        + (traits.contains(Trait.ORC) ? " STORED AS ORC" : " STORED AS TEXTFILE");
  }

  private static String declare(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + " " + column.type().sql())
        .collect(joining(", "));
  }

  /** Both engines convert a value to its column's type, so the short form does. */
  private static String cell(Literal literal) {
    String value = literal.value();
    if (value == null) {
      return "NULL";
    }
    boolean bare =
        switch (literal.type()) {
          case BOOLEAN, SMALLINT, INT, BIGINT, DECIMAL -> true;
          default -> false;
        };
    return bare ? value : "'" + value + "'";
  }
}
