package io.propolis.cli.fuzz.judge;

import io.propolis.cli.fuzz.sql.Item;
import io.propolis.cli.fuzz.sql.Query;
import io.propolis.cli.fuzz.sql.Type;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells values one way, so that rows from Hive and from DuckDB can be compared as text. */
final class Canonical {
  /** Hive shows this for the NULL partition of a string column. */
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

  private Canonical() {}

  static Rows rows(Query query, List<Row> rows) {
    List<Item> items = query.items();
    return new Rows(
        items.stream().map(item -> new Column(item.name(), "string")).toList(),
        rows.stream().map(row -> row(items, row)).toList());
  }

  private static Row row(List<Item> items, Row row) {
    List<@Nullable String> values = new ArrayList<>();
    for (int at = 0; at < items.size(); at++) {
      String value = row.values().get(at);
      values.add(
          value == null || value.equals(NULL_PARTITION)
              ? null
              : value(items.get(at).value().type(), value));
    }
    return new Row(values);
  }

  private static String value(Type type, String text) {
    return switch (type.family()) {
      case NUMBER ->
          text.matches("-?\\d.*")
              ? new BigDecimal(text).stripTrailingZeros().toPlainString()
              : text;
      case TEXT -> text.stripTrailing();
      case TIME -> text.replaceFirst("\\.0$", "").replace(" 00:00:00", "");
      case INSTANT -> value(Type.TIMESTAMP, text.replaceFirst("(:\\d\\d(\\.\\d+)?) .*", "$1"));
      case COLLECTION -> text.replaceAll("[\"' ]", "").replace('=', ':').replace("null", "NULL");
      case TRUTH, BYTES -> text;
    };
  }
}
