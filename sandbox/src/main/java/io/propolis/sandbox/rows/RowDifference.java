package io.propolis.sandbox.rows;

import java.util.List;

/** The rows that one result has more often than another. */
public record RowDifference(List<Row> missing, List<Row> unexpected) {
  private static final int ROWS_SHOWN = 10;

  public boolean isEmpty() {
    return missing.isEmpty() && unexpected.isEmpty();
  }

  /** The first few rows of each side, as in a diff. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    text.append("%d missing, %d unexpected".formatted(missing.size(), unexpected.size()));
    missing.stream().limit(ROWS_SHOWN).forEach(row -> text.append("\n- ").append(row));
    unexpected.stream().limit(ROWS_SHOWN).forEach(row -> text.append("\n+ ").append(row));
    return text.toString();
  }
}
