package io.propolis.cli.bench;

import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the rows of Hive and Spark comparable. The two give some quotients and averages different
 * types or scales, and such a column is compared as a FLOAT. They also pad a CHAR in different
 * places, so blanks at the end of a value do not count.
 */
final class CommonTypes {
  private static final String APPROXIMATE = "float";

  private final List<Column> columns = new ArrayList<>();

  CommonTypes(Rows hive, Rows spark) {
    for (Column column : hive.columns()) {
      int i = columns.size();
      boolean differs = i < spark.columns().size() && roundApart(column, spark.columns().get(i));
      columns.add(differs ? new Column(column.name(), APPROXIMATE) : column);
    }
  }

  private static boolean roundApart(Column one, Column other) {
    List<String> kinds =
        Stream.of(one, other).map(column -> column.type().replaceAll("\\(\\d+,", "(")).toList();
    return !kinds.get(0).equals(kinds.get(1))
        && kinds.stream().allMatch(kind -> kind.matches("decimal.*|double|float|[a-z]*int"))
        && !kinds.stream().allMatch(kind -> kind.endsWith("int"));
  }

  Rows convert(Rows rows) {
    return new Rows(columns, rows.rows().stream().map(this::convert).toList());
  }

  private Row convert(Row row) {
    List<@Nullable String> values = new ArrayList<>();
    for (String value : row.values()) {
      values.add(value == null ? null : convert(value, values.size()));
    }
    return new Row(values);
  }

  private String convert(String value, int column) {
    return column < columns.size() && columns.get(column).type().equals(APPROXIMATE)
        ? Double.toString(Double.parseDouble(value))
        : value.stripTrailing();
  }
}
