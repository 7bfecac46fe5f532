package io.propolis.cli.tpcds;

import io.propolis.cli.tpcds.ColumnFacts.Range;
import io.trino.tpcds.Scaling;
import io.trino.tpcds.Table;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Extrapolates the statistics of scale 1 to a larger scale. Row counts grow as the specification
 * says; keys grow with the table they refer to; amounts, codes and dates keep their domains.
 */
final class Scale {
  private static final Scaling ONE = new Scaling(1);

  private static final Map<String, Table> KEY_SUFFIXES =
      Map.ofEntries(
          Map.entry("_item_sk", Table.ITEM),
          Map.entry("_customer_sk", Table.CUSTOMER),
          Map.entry("_addr_sk", Table.CUSTOMER_ADDRESS),
          Map.entry("_address_sk", Table.CUSTOMER_ADDRESS),
          Map.entry("_store_sk", Table.STORE),
          Map.entry("_promo_sk", Table.PROMOTION),
          Map.entry("_warehouse_sk", Table.WAREHOUSE),
          Map.entry("_call_center_sk", Table.CALL_CENTER),
          Map.entry("_catalog_page_sk", Table.CATALOG_PAGE),
          Map.entry("_web_page_sk", Table.WEB_PAGE),
          Map.entry("_site_sk", Table.WEB_SITE),
          Map.entry("_reason_sk", Table.REASON),
          Map.entry("_ticket_number", Table.STORE_SALES),
          Map.entry("_order_number", Table.CATALOG_SALES));

  /** Text that differs in more than this share of the rows names its row, and so grows with it. */
  private static final double IDENTIFYING_SHARE = 0.4;

  private final ToDoubleFunction<String> tableGrowth;

  /** For a key column, by its name, the growth of the table that it refers to. */
  private final Function<String, Optional<Double>> keyGrowth;

  private Scale(
      ToDoubleFunction<String> tableGrowth, Function<String, Optional<Double>> keyGrowth) {
    this.tableGrowth = tableGrowth;
    this.keyGrowth = keyGrowth;
  }

  static Scale ofTpcds(int factor) {
    Scaling target = new Scaling(factor);
    return new Scale(
        table -> growthOf(Table.getTable(table), target),
        column -> referredTable(column).map(table -> growthOf(table, target)));
  }

  /** All tables grow alike, but for the nations and their regions. */
  static Scale ofTpch(int factor) {
    ToDoubleFunction<String> growth = name -> name.matches(".*(nation|region).*") ? 1 : factor;
    return new Scale(
        growth,
        column -> Optional.of(column).filter(it -> it.endsWith("key")).map(growth::applyAsDouble));
  }

  TableFacts apply(TableFacts facts) {
    double growth = tableGrowth.applyAsDouble(facts.table());
    return new TableFacts(
        facts.table(),
        facts.partition(),
        Math.round(facts.rows() * growth),
        Math.round(facts.rawBytes() * growth),
        Math.round(facts.fileBytes() * growth),
        facts.columns().stream().map(column -> apply(column, facts.rows(), growth)).toList());
  }

  private ColumnFacts apply(ColumnFacts column, long rows, double growth) {
    boolean identifying = column.length() != null && column.distinct() > rows * IDENTIFYING_SHARE;
    double spread = keyGrowth.apply(column.name()).orElse(identifying ? growth : 1);
    Range range = column.range();
    return new ColumnFacts(
        column.name(),
        column.type(),
        Math.round(column.nulls() * growth),
        Math.round(column.distinct() * spread),
        range == null || spread == 1 ? range : stretch(range, spread),
        column.length(),
        null);
  }

  private static Range stretch(Range range, double spread) {
    return new Range(
        range.low(), BigDecimal.valueOf(Math.round(range.high().doubleValue() * spread)));
  }

  private static Optional<Table> referredTable(String column) {
    return KEY_SUFFIXES.entrySet().stream()
        .filter(key -> column.endsWith(key.getKey()))
        .map(Map.Entry::getValue)
        .findAny();
  }

  private static double growthOf(Table table, Scaling target) {
    Table counted = table.isChild() ? table.getParent() : table;
    return (double) target.getRowCount(counted) / ONE.getRowCount(counted);
  }
}
