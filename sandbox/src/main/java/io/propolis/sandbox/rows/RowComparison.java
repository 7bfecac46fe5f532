package io.propolis.sandbox.rows;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
