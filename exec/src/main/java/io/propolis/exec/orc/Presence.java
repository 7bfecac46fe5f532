package io.propolis.exec.orc;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.impl.RunLengthByteReader;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/** Which rows of a column have a value: a bit for each, the highest of a byte first. */
final class Presence {
  /** None in a stripe without NULLs. */
  private @Nullable RunLengthByteReader bytes;

  private int bits;
  private int left;

  void open(StripePlanner stripe, int column) throws IOException {
    InStream stream = stripe.getStream(new StreamName(column, OrcProto.Stream.Kind.PRESENT));
    bytes = stream == null ? null : new RunLengthByteReader(stream);
    left = 0;
  }

  void seek(PositionProvider index) throws IOException {
    if (bytes != null) {
      bytes.seek(index);
      int used = (int) index.getNext();
      left = used == 0 ? 0 : Byte.SIZE - used;
      bits = used == 0 ? 0 : bytes.next();
    }
  }

  /**
   * Marks the NULLs of a vector, and returns how many rows have a value.
   *
   * @param absent the rows in which the enclosing struct is NULL, which have no bit
   */
  int read(ColumnVector vector, boolean @Nullable [] absent, int rows) throws IOException {
    boolean[] isNull = vector.isNull;
    int values = 0;
    if (absent != null) {
      for (int row = 0; row < rows; row++) {
        isNull[row] = absent[row] || (bytes != null && next(bytes) == 0);
        values += isNull[row] ? 0 : 1;
      }
    } else if (bytes != null) {
      values = read(bytes, isNull, rows);
    } else {
      Arrays.fill(isNull, 0, rows, false);
      values = rows;
    }
    vector.noNulls = values == rows;
    vector.isRepeating = values == 0 && rows > 0;
    return values;
  }

  private int read(RunLengthByteReader from, boolean[] isNull, int rows) throws IOException {
    Arrays.fill(isNull, 0, rows, false);
    int values = rows;
    int row = 0;
    while (row < rows) {
      if (left == 0 && row + Byte.SIZE <= rows) {
        for (int nulls = ~from.next() & 0xff; nulls != 0; nulls &= nulls - 1) {
          isNull[row + Byte.SIZE - 1 - Integer.numberOfTrailingZeros(nulls)] = true;
          values--;
        }
        row += Byte.SIZE;
      } else {
        int bit = next(from);
        isNull[row++] = bit == 0;
        values -= 1 - bit;
      }
    }
    return values;
  }

  private int next(RunLengthByteReader from) throws IOException {
    if (left == 0) {
      bits = from.next();
      left = Byte.SIZE;
    }
    return (bits >>> --left) & 1;
  }
}
