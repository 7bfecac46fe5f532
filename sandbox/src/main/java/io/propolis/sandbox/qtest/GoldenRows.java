package io.propolis.sandbox.qtest;

import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows that a golden file records for each query, apart from its plans and hook lines. */
final class GoldenRows {
  /** What {@code SET key} prints, which lands right after the rows before it. */
  private static final Pattern SETTING = Pattern.compile("[a-z]+(\\.[\\w-]+)+(=.*| is undefined)");

  private static final Pattern NEXT_STATEMENT =
      Pattern.compile("PREHOOK: |POSTHOOK: query: |FAILED: ");

  private final IdentityHashMap<Statement, List<String>> rows = new IdentityHashMap<>();
  private final Masker masker;
  private final RowPrinter printer;

  GoldenRows(QFile file, String golden) {
    masker = new Masker(file);
    printer = new RowPrinter(file);
    List<String> lines = golden.lines().toList();
    int cursor = 0;
    for (Statement statement : file.statements()) {
      List<String> echo =
          masker.mask("POSTHOOK: query: " + statement.sql() + "\nPOSTHOOK: type: QUERY");
      int found = Collections.indexOfSubList(lines.subList(cursor, lines.size()), echo);
      if (found >= 0) {
        cursor += found + echo.size();
        rows.put(statement, rowsFrom(lines.subList(cursor, lines.size())));
      }
    }
  }

  /** Whether the golden file has this query at all. */
  boolean has(Statement query) {
    return rows.containsKey(query);
  }

  /** How the rows differ from the recorded ones, as far as the query fixes them. */
  RowDifference compare(Statement query, Rows actual, boolean withHeader) {
    List<String> recorded = rows.getOrDefault(query, List.of());
    List<String> printed = rowsFrom(masker.mask(printer.print(query.sql(), actual, withHeader)));
    int header = withHeader ? 1 : 0;
    Rows left = parse(recorded.stream().skip(header), actual);
    Rows right = parse(printed.stream().skip(header), actual);
    return printer.keepsOrder()
        ? RowComparison.asQueryAllows(query.sql(), left, right)
        : RowComparison.asMultisets(left, right);
  }

  private static List<String> rowsFrom(List<String> lines) {
    return lines.stream()
        .takeWhile(line -> !NEXT_STATEMENT.matcher(line).lookingAt())
        .filter(line -> !line.startsWith("POSTHOOK: ") && !line.startsWith("Warning: "))
        .filter(line -> !line.equals(Masker.MASK) && !SETTING.matcher(line).matches())
        .toList();
  }

  private static Rows parse(Stream<String> lines, Rows like) {
    return new Rows(
        like.columns(), lines.map(line -> new Row(Arrays.asList(line.split("\t", -1)))).toList());
  }
}
