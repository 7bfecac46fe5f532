package io.propolis.sandbox.tpcds;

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
            layout.storedColumns(table).stream().map(Schema::declare).collect(joining(", ")),
            layout
                .partitionColumn(table)
                .map(column -> " PARTITIONED BY (" + declare(column) + ")")
                .orElse(""));
  }

  static String createTable(Table table, Layout layout, Path folder) {
    return "%s LOCATION 'file:%s'"
        .formatted(createTable(table, layout), folder.toString().replace("'", "\\'"));
  }

  private static String declare(Column column) {
    return nameOf(column) + " " + typeOf(column);
  }
}
