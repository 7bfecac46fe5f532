package io.propolis.cli.fuzz.sql;

import static java.util.stream.Collectors.joining;

import io.propolis.cli.fuzz.sql.Expr.Literal;
import io.propolis.cli.fuzz.sql.Table.Column;
import io.propolis.cli.fuzz.sql.Table.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The statements that create and drop a table. */
public final class TableScript {
  private TableScript() {}

  /** Expects a session that gathers row counts but no column statistics, and leaves it so. */
  public static List<String> create(Table table, Dialect dialect) {
    String name = dialect.choose(storedName(table), table.name());
    List<String> statements = new ArrayList<>();
    statements.add(
        "CREATE TABLE "
            + name
            + dialect.choose(hiveLayout(table), " (" + declare(table.columns(), dialect) + ")"));
    if (!table.rows().isEmpty()) {
      statements.add(
          table.rows().stream()
              .map(
                  row ->
                      row.stream()
                          .map(cell -> cell(cell, dialect))
                          .collect(joining(", ", "  (", ")")))
              .collect(joining(",\n", "INSERT INTO " + name + " VALUES\n", "")));
    }
    if (dialect == Dialect.DUCKDB) {
      return statements;
    }
    if (table.traits().contains(Trait.NO_STATISTICS)) {
      surround(statements, "hive.stats.autogather", false);
    } else if (table.traits().contains(Trait.COLUMN_STATISTICS)) {
      surround(statements, "hive.stats.column.autogather", true);
    }
    if (table.traits().contains(Trait.VIEW)) {
      statements.add("CREATE VIEW " + table.name() + " AS SELECT * FROM " + name);
    }
    return statements;
  }

  public static List<String> drop(Table table, Dialect dialect) {
    return dialect == Dialect.HIVE && table.traits().contains(Trait.VIEW)
        ? List.of(
            "DROP VIEW IF EXISTS " + table.name(), "DROP TABLE IF EXISTS " + storedName(table))
        : List.of("DROP TABLE IF EXISTS " + table.name());
  }

  private static void surround(List<String> statements, String key, boolean value) {
    statements.add(0, "set " + key + "=" + value);
    statements.add("set " + key + "=" + !value);
  }

  private static String storedName(Table table) {
    return table.name() + (table.traits().contains(Trait.VIEW) ? "_stored" : "");
  }

  private static String hiveLayout(Table table) {
    List<Column> columns = table.columns();
    Set<Trait> traits = table.traits();
    int stored = columns.size() - (traits.contains(Trait.PARTITIONED) ? 1 : 0);
    List<Column> partition = columns.subList(stored, columns.size());
    boolean keyed = traits.contains(Trait.PRIMARY_KEY) || traits.contains(Trait.FALSE_KEY);
    String key = traits.contains(Trait.FALSE_KEY) ? Table.KEY : Table.ID;
    return " ("
        + declare(columns.subList(0, stored), Dialect.HIVE)
        + (keyed ? ", PRIMARY KEY (" + key + ") DISABLE RELY) " : ") ")
        + (partition.isEmpty() ? "" : "PARTITIONED BY (" + declare(partition, Dialect.HIVE) + ") ")
        + table.storage().clause();
  }

  private static String declare(List<Column> columns, Dialect dialect) {
    return columns.stream()
        .map(column -> column.name() + " " + column.type().sql(dialect))
        .collect(joining(", "));
  }

  /** Both engines convert a scalar to its column's type, so the short form does. */
  private static String cell(Literal literal, Dialect dialect) {
    String value = literal.value();
    if (literal.type().isCollection()) {
      return literal.sql(dialect);
    }
    if (value == null) {
      // Hive converts a column of nothing but untyped NULLs to most types only.
      return literal.type() == Type.ZONED || literal.type() == Type.BINARY
          ? "CAST(NULL AS STRING)"
          : "NULL";
    }
    boolean bare =
        switch (literal.type()) {
          case BOOLEAN, SMALLINT, INT, BIGINT, DECIMAL, WIDE_DECIMAL -> true;
          default -> false;
        };
    return bare ? value : "'" + value + "'";
  }
}
