package io.propolis.cli.tpcds;

import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How the TPC-DS tables are cut into folders. */
enum Layout {
  /** One folder a table. */
  FLAT(Map.of()),

  /**
   * One partition a month for each fact table. The partition column is the date key itself, moved
   * to the first day of its month: the unchanged queries then prune statically and dynamically, as
   * they do in a warehouse partitioned by day, with 61 partitions a table in place of 1,800.
   */
  MONTHLY(
      Map.of(
          Table.STORE_SALES, "ss_sold_date_sk",
          Table.STORE_RETURNS, "sr_returned_date_sk",
          Table.CATALOG_SALES, "cs_sold_date_sk",
          Table.CATALOG_RETURNS, "cr_returned_date_sk",
          Table.WEB_SALES, "ws_sold_date_sk",
          Table.WEB_RETURNS, "wr_returned_date_sk",
          Table.INVENTORY, "inv_date_sk"));

  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<Table, String> partitionColumns;

  Layout(Map<Table, String> partitionColumns) {
    this.partitionColumns = partitionColumns;
  }

  String folderName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Optional<Column> partitionColumn(Table table) {
    return Optional.ofNullable(partitionColumns.get(table)).map(table::getColumn);
  }

  /** The columns that the table's files hold: all but the partition column. */
  List<Column> storedColumns(Table table) {
    return Arrays.stream(table.getColumns())
        .filter(column -> !column.getName().equals(partitionColumns.get(table)))
        .toList();
  }

  /** The name of the partition that holds a generated row; empty for a table without any. */
  String partitionOf(Table table, List<String> row) {
    return partitionColumn(table)
        .map(
            column -> {
              String day = row.get(column.getPosition());
              return column.getName() + "=" + (day == null ? NULL_PARTITION : firstOfMonth(day));
            })
        .orElse("");
  }

  /** A TPC-DS date key is a Julian day number. */
  private static long firstOfMonth(String dateKey) {
    return LocalDate.EPOCH
        .with(JulianFields.JULIAN_DAY, Long.parseLong(dateKey))
        .withDayOfMonth(1)
        .getLong(JulianFields.JULIAN_DAY);
  }
}
