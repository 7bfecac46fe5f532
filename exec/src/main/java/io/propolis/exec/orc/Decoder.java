package io.propolis.exec.orc;

import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.reader.StripePlanner;

/**
 * Decodes the values of one column. It flags a vector as repeating just where ORC's own does, since
 * Hive's operators take other paths for such a vector.
 */
interface Decoder {
  void open(StripePlanner stripe, int column) throws IOException;

  void seek(PositionProvider index) throws IOException;

  /** Fills a vector whose NULLs are marked. So many of its rows have a value, and at least one. */
  void read(ColumnVector vector, int rows, int values) throws IOException;

  /** Completes a vector that has only NULLs. */
  default void readNulls(ColumnVector vector) {}

  /** Returns a vector of the kind that it fills, for rows that are skipped. */
  ColumnVector scratch();

  /** Moves the values at the start of an array to their rows. Hive has a 1 beneath each NULL. */
  static void spread(long[] array, boolean[] isNull, int rows, int values) {
    for (int row = rows - 1, last = values - 1; row > last; row--) {
      array[row] = isNull[row] ? 1 : array[last--];
    }
  }

  static boolean areEqual(long[] array, int count) {
    int same = 1;
    while (same < count && array[same] == array[0]) {
      same++;
    }
    return same >= count;
  }
}
