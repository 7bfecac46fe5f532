package io.propolis.exec.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import io.propolis.exec.column.Buffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Writes the results of a call for one batch. Text is copied, since Hive may give an operand's
 * scratch column to the next expression. Each setter returns true, for a {@link Shortcut} to pass
 * on.
 */
final class Result {
  private static final byte[] EMPTY = {};

  private final ColumnVector vector;

  Result(ColumnVector vector) {
    this.vector = vector;
    vector.isRepeating = false;
    if (vector instanceof MultiValuedColumnVector) {
      ((MultiValuedColumnVector) vector).childCount = 0;
    }
    if (vector instanceof ListColumnVector) {
      ((ListColumnVector) vector).child.reset();
    } else if (vector instanceof MapColumnVector) {
      ((MapColumnVector) vector).keys.reset();
      ((MapColumnVector) vector).values.reset();
    }
    vector.init();
  }

  boolean setNull(int row) {
    vector.noNulls = false;
    vector.isNull[row] = true;
    return true;
  }

  /** Sets an integer, or the days of a date. */
  boolean set(int row, long value) {
    ((LongColumnVector) vector).vector[row] = value;
    return true;
  }

  boolean set(int row, boolean value) {
    return set(row, value ? 1 : 0);
  }

  boolean set(int row, byte[] bytes, int start, int length) {
    ((BytesColumnVector) vector).setVal(row, bytes, start, length);
    return true;
  }

  boolean set(int row, Buffer text) {
    return set(row, text.data, 0, text.limit);
  }

  boolean set(int row, @Nullable String text) {
    put((BytesColumnVector) vector, row, text);
    return true;
  }

  boolean set(int row, LocalDateTime time) {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    times.time[row] =
        TimeUnit.SECONDS.toMillis(time.toEpochSecond(ZoneOffset.UTC))
            + TimeUnit.NANOSECONDS.toMillis(time.get(NANO_OF_SECOND));
    times.nanos[row] = time.get(NANO_OF_SECOND);
    return true;
  }

  /** Sets an array or a map without elements. Those that are added next are this row's. */
  void setEmpty(int row) {
    MultiValuedColumnVector nested = (MultiValuedColumnVector) vector;
    nested.offsets[row] = nested.childCount;
    nested.lengths[row] = 0;
  }

  void addElement(int row, byte[] bytes, int start, int length) {
    int position = extend(row);
    withRoom(((ListColumnVector) vector).child, position)
        .setVal(position, length == 0 ? EMPTY : bytes, length == 0 ? 0 : start, length);
  }

  void addElement(int row, String text) {
    int position = extend(row);
    put(withRoom(((ListColumnVector) vector).child, position), position, text);
  }

  void addEntry(int row, String key, @Nullable String value) {
    int position = extend(row);
    put(withRoom(((MapColumnVector) vector).keys, position), position, key);
    put(withRoom(((MapColumnVector) vector).values, position), position, value);
  }

  private int extend(int row) {
    MultiValuedColumnVector nested = (MultiValuedColumnVector) vector;
    nested.lengths[row]++;
    return nested.childCount++;
  }

  /** Doubles the vector, where Hive's adaptor copies it for each row. */
  private static BytesColumnVector withRoom(ColumnVector texts, int position) {
    if (position >= texts.isNull.length) {
      texts.ensureSize(Buffer.grown(texts.isNull.length, position + 1L), true);
    }
    texts.isNull[position] = false;
    return (BytesColumnVector) texts;
  }

  private static void put(BytesColumnVector texts, int position, @Nullable String text) {
    if (text == null) {
      texts.noNulls = false;
      texts.isNull[position] = true;
    } else {
      byte[] bytes = text.getBytes(UTF_8);
      texts.setVal(position, bytes, 0, bytes.length);
    }
  }
}
