package io.propolis.cli.tpcds;

import static java.util.stream.Collectors.joining;

import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The 24 TPC-DS tables with the column names and types of the specification. */
final class Schema {
  static final List<Table> TABLES =
      Table.getBaseTables().stream().filter(table -> table != Table.DBGEN_VERSION).toList();

  /** Where the generator's name for a column is not the one that the queries use. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "c_last_review_date_sk", "c_last_review_date",
          "p_response_targe", "p_response_target");

  private Schema() {}

  static String nameOf(Column column) {
    return RENAMED.getOrDefault(column.getName(), column.getName());
  }

  static String typeOf(Column column) {
    ColumnType type = column.getType();
    return switch (type.getBase()) {
      case IDENTIFIER -> "bigint";
      case INTEGER -> "int";
      case DATE -> "date";
      case TIME -> "string";
      case CHAR -> "char(%d)".formatted(type.getPrecision().orElseThrow());
      case VARCHAR -> "varchar(%d)".formatted(type.getPrecision().orElseThrow());
      case DECIMAL ->
          "decimal(%d,%d)"
              .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
    };
  }

  /** The table is external, so that dropping it leaves the files that other runs share. */
  static String createTable(Table table, Layout layout) {
    return "CREATE EXTERNAL TABLE %s (%s)%s STORED AS ORC"
        .formatted(
            table.getName(),
            columns(table, layout),
            layout
                .partitionColumn(table)
                .map(column -> " PARTITIONED BY (" + declare(column) + ")")
                .orElse(""));
  }

  static String createTable(Table table, Layout layout, Path folder) {
    return createTable(table, layout) + location(folder);
  }

  /** Takes the folder of all tables. Snappy is what Spark writes by default. */
  static String createParquetTable(String name, Table table, Path root) {
    return "CREATE EXTERNAL TABLE %s (%s) STORED AS PARQUET%s TBLPROPERTIES (%s)"
        .formatted(
            name,
            columns(table, Layout.FLAT),
            location(root.resolve(table.getName())),
            "'parquet.compression'='SNAPPY'");
  }

  static String location(Path folder) {
    return " LOCATION 'file:%s'".formatted(folder.toString().replace("'", "\\'"));
  }

  private static String columns(Table table, Layout layout) {
    return layout.storedColumns(table).stream().map(Schema::declare).collect(joining(", "));
  }

  private static String declare(Column column) {
    return nameOf(column) + " " + typeOf(column);
  }
}
