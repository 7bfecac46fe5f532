package io.propolis.sandbox.rows;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Compares two results. */
public final class RowComparison {
  private RowComparison() {}

  /**
   * Compares in any order, counting duplicates. Values in columns that {@code expected} types as
   * FLOAT or DOUBLE may differ by rounding; all others must be the same text.
   */
  public static RowDifference asMultisets(Rows expected, Rows actual) {
    Tolerance tolerance = new Tolerance(expected.columns());
    Map<Row, List<Row>> candidates = new LinkedHashMap<>();
    for (Row row : subtract(actual.rows(), expected.rows())) {
      candidates.computeIfAbsent(tolerance.exactPart(row), key -> new ArrayList<>()).add(row);
    }
    List<Row> missing = new ArrayList<>();
    for (Row row : subtract(expected.rows(), actual.rows())) {
      List<Row> alike = candidates.get(tolerance.exactPart(row));
      if (alike == null || !removeClose(alike, row, tolerance)) {
        missing.add(row);
      }
    }
    return new RowDifference(missing, candidates.values().stream().flatMap(List::stream).toList());
  }

  /**
   * Compares as far as the query fixes its result. Sort keys must come in the same order, but rows
   * that tie may not; where a LIMIT cuts through rows that tie, any of them will do. Without an
   * ORDER BY all rows tie.
   */
  public static RowDifference asQueryAllows(String query, Rows expected, Rows actual) {
    if (expected.rows().equals(actual.rows()) || expected.size() != actual.size()) {
      return asMultisets(expected, actual);
    }
    Ordering ordering = Ordering.of(query, expected.columns());
    Tolerance keys = new Tolerance(ordering.keys().stream().map(expected.columns()::get).toList());
    BiPredicate<Row, Row> tie =
        (one, other) -> keys.match(ordering.keysOf(one), ordering.keysOf(other));
    List<Row> rows = expected.rows();
    int from = 0;
    int to = rows.size();
    while (ordering.skipsRows() && from < to && tie.test(rows.get(from), rows.get(0))) {
      from++;
    }
    while (rows.size() == ordering.limit()
        && from < to
        && tie.test(rows.get(to - 1), rows.get(rows.size() - 1))) {
      to--;
    }
    RowDifference difference = asMultisets(slice(expected, from, to), slice(actual, from, to));
    for (int i = 0; i < rows.size() && difference.isEmpty(); i++) {
      if (!tie.test(rows.get(i), actual.rows().get(i))) {
        return new RowDifference(List.of(rows.get(i)), List.of(actual.rows().get(i)));
      }
    }
    return difference;
  }

  private static Rows slice(Rows rows, int from, int to) {
    return new Rows(rows.columns(), rows.rows().subList(from, to));
  }

  private static List<Row> subtract(List<Row> rows, List<Row> taken) {
    Map<Row, Integer> counts = new HashMap<>();
    taken.forEach(row -> counts.merge(row, 1, Integer::sum));
    List<Row> left = new ArrayList<>();
    for (Row row : rows) {
      if (counts.merge(row, -1, Integer::sum) < 0) {
        left.add(row);
      }
    }
    return left;
  }

  private static boolean removeClose(List<Row> candidates, Row row, Tolerance tolerance) {
    for (Iterator<Row> each = candidates.iterator(); each.hasNext(); ) {
      if (tolerance.areClose(row, each.next())) {
        each.remove();
        return true;
      }
    }
    return false;
  }
}
