package io.propolis.sandbox.rows;

import java.util.List;

/** What a statement returned. */
public record Rows(List<Column> columns, List<Row> rows) {
  /** What a statement with no result returns. */
  public static final Rows NONE = new Rows(List.of(), List.of());

  /** Text, such as a plan, as one column with a row a line. */
  public static Rows ofLines(List<String> lines) {
    return new Rows(
        List.of(new Column("text", "string")),
        lines.stream().map(line -> new Row(List.of(line))).toList());
  }

  public int size() {
    return rows.size();
  }

  /** The rows as Hive's command line prints them. */
  public List<String> lines() {
    return rows.stream().map(Row::toString).toList();
  }
}
