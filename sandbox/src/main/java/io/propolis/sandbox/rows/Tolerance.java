package io.propolis.sandbox.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells whether two rows differ only by the rounding of floating-point values. */
final class Tolerance {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+\\.\\d+([eE][-+]?\\d+)?");

  private final double[] relativeErrors;

  Tolerance(List<Column> columns) {
    this.relativeErrors = columns.stream().mapToDouble(Column::tolerance).toArray();
  }

  /** The row with its floating-point numbers blanked: rows that are close have the same. */
  Row exactPart(Row row) {
    List<@Nullable String> values = new ArrayList<>(row.values());
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      if (value != null && isApproximate(i)) {
        values.set(i, NUMBER.matcher(value).replaceAll("#"));
      }
    }
    return new Row(values);
  }

  boolean match(Row left, Row right) {
    return exactPart(left).equals(exactPart(right)) && areClose(left, right);
  }

  /** Compares the floating-point numbers of two rows that have the same exact part. */
  boolean areClose(Row left, Row right) {
    for (int i = 0; i < left.values().size(); i++) {
      String one = left.values().get(i);
      String other = right.values().get(i);
      if (one != null
          && other != null
          && isApproximate(i)
          && !areClose(numbers(one), numbers(other), relativeErrors[i])) {
        return false;
      }
    }
    return true;
  }

  /** Near zero the error is absolute, since a sum that cancels keeps its terms' rounding. */
  private static boolean areClose(double[] left, double[] right, double error) {
    if (left.length != right.length) {
      return false;
    }
    for (int i = 0; i < left.length; i++) {
      if (Math.abs(left[i] - right[i]) > error * Math.max(1, Math.abs(left[i]))) {
        return false;
      }
    }
    return true;
  }

  private boolean isApproximate(int column) {
    return column < relativeErrors.length && relativeErrors[column] > 0;
  }

  /** A map, an array or a struct holds several. */
  private static double[] numbers(String value) {
    return NUMBER
        .matcher(value)
        .results()
        .map(MatchResult::group)
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
