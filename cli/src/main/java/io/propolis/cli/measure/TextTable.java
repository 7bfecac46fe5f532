package io.propolis.cli.measure;

import static com.google.common.html.HtmlEscapers.htmlEscaper;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A table in aligned Markdown, which reads well in a terminal and can be pasted into a page. */
public final class TextTable<T> {
  private record Column(String title, List<String> cells, boolean numeric, int width) {
    String pad(String text) {
      String cell = markdown(text);
      return numeric ? StringUtils.leftPad(cell, width) : StringUtils.rightPad(cell, width);
    }

    String html(String tag, String text) {
      return "<%1$s%2$s>%3$s</%1$s>"
          .formatted(tag, numeric ? " class=\"number\"" : "", htmlEscaper().escape(text));
    }

    String rule() {
      return "-".repeat(width - 1) + (numeric ? ":" : "-");
    }
  }

  private final List<T> rows;
  private final List<Column> columns = new ArrayList<>();

  public TextTable(List<T> rows) {
    this.rows = rows;
  }

  /** Adds a column, unless all its cells are empty. */
  public TextTable<T> text(String title, Function<T, String> cell) {
    return add(title, cell, false);
  }

  /** As {@link #text}, aligned to the right. */
  public TextTable<T> number(String title, Function<T, String> cell) {
    return add(title, cell, true);
  }

  private TextTable<T> add(String title, Function<T, String> cell, boolean numeric) {
    List<String> cells = rows.stream().map(cell).map(TextTable::oneCell).toList();
    int widest = cells.stream().mapToInt(it -> markdown(it).length()).max().orElse(0);
    if (widest > 0) {
      columns.add(new Column(title, cells, numeric, Math.max(widest, title.length())));
    }
    return this;
  }

  /** Leaves nothing in a user's text that a terminal would obey. */
  private static String oneCell(String text) {
    return text.replaceAll("[\\s\\p{Cc}\\p{Cf}]+", " ");
  }

  private static String markdown(String cell) {
    return cell.replace("|", "\\|");
  }

  /** Pads one cell, for a table whose rows are printed as they come. */
  public static String cell(String text, int width, boolean numeric) {
    return new Column("", List.of(), numeric, width).pad(oneCell(text));
  }

  public boolean isEmpty() {
    return columns.isEmpty();
  }

  /** The same table for a {@link Page}. */
  public String toHtml() {
    StringBuilder html = new StringBuilder("<div class=\"wide\"><table class=\"summary\">\n<tr>");
    columns.forEach(column -> html.append(column.html("th", column.title())));
    for (int row = 0; row < rows.size(); row++) {
      html.append("</tr>\n<tr>");
      for (Column column : columns) {
        html.append(column.html("td", column.cells().get(row)));
      }
    }
    return html.append("</tr>\n</table></div>\n").toString();
  }

  @Override
  public String toString() {
    if (columns.isEmpty()) {
      return "";
    }
    IntFunction<String> row = index -> line(column -> column.pad(column.cells().get(index)));
    return line(column -> column.pad(column.title()))
        + line(Column::rule)
        + IntStream.range(0, rows.size()).mapToObj(row).collect(joining());
  }

  private String line(Function<Column, String> cell) {
    return columns.stream().map(cell).collect(joining(" | ", "| ", " |\n"));
  }
}
