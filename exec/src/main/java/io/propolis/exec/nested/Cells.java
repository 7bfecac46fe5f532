package io.propolis.exec.nested;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Lays its arguments out as a table, line by line, as {@code stack} does. */
final class Cells implements Generator {
  private final int width;
  private @Nullable ColumnVector[] cells = new ColumnVector[0];

  Cells(int width) {
    this.width = width;
  }

  @Override
  public void start(@Nullable ColumnVector[] arguments) {
    cells = arguments;
  }

  @Override
  public int count(int row) {
    return cells.length / width;
  }

  /** Each input row gives all lines, so one line comes back at even steps. */
  @Override
  public void fill(int[] rows, int[] positions, int size, Gather[] columns) {
    int lines = count(0);
    for (int first = 0; first < Math.min(lines, size); first++) {
      for (int i = 0; i < width; i++) {
        columns[i].copy(cells[positions[first] * width + i], rows, first, lines, size);
      }
    }
  }
}
