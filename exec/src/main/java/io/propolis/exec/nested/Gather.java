package io.propolis.exec.nested;

import io.propolis.exec.column.Lane;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VoidColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Fills one vector with chosen rows of others. Text and the entries of arrays and maps are not
 * copied but referred to, so the target must never be reset, and lasts only as long as its source.
 */
final class Gather {
  /** In place of a row: the target gets NULL. */
  static final int NONE = -1;

  final ColumnVector target;
  private final Gather[] fields;
  private final int[] sources = new int[Lane.BATCH];

  Gather(ColumnVector target) {
    this.target = target;
    fields =
        target instanceof StructColumnVector
            ? Arrays.stream(((StructColumnVector) target).fields)
                .map(Gather::new)
                .toArray(Gather[]::new)
            : new Gather[0];
  }

  /** Starts a batch. */
  void clear() {
    if (!target.noNulls) {
      Arrays.fill(target.isNull, false);
    }
    target.noNulls = true;
    target.isRepeating = false;
    for (Gather field : fields) {
      field.clear();
    }
  }

  /** Returns where a vector keeps the value of a row, or {@link #NONE} if that is NULL. */
  static int placeOf(ColumnVector vector, int row) {
    int place = vector.isRepeating ? 0 : row;
    return row == NONE || (!vector.noNulls && vector.isNull[place]) ? NONE : place;
  }

  /** Gives each place below the end the source's value at {@code rows[place]}. */
  void copy(ColumnVector source, int[] rows, int end) {
    copy(source, rows, 0, 1, end);
  }

  /** The same for every so many places. Without a source, they get NULL. */
  void copy(@Nullable ColumnVector source, int[] rows, int first, int step, int end) {
    boolean isVoid = source == null || source instanceof VoidColumnVector;
    ColumnVector from = source == null || isVoid ? target : source;
    for (int i = first; i < end; i += step) {
      sources[i] = isVoid ? NONE : placeOf(from, rows[i]);
      if (sources[i] == NONE) {
        target.isNull[i] = true;
        target.noNulls = false;
      }
    }
    if (target instanceof StructColumnVector) {
      for (int i = 0; i < fields.length; i++) {
        fields[i].copy(((StructColumnVector) from).fields[i], sources, first, step, end);
      }
    } else if (target instanceof MultiValuedColumnVector) {
      share((MultiValuedColumnVector) from, first, step, end);
    } else if (target instanceof LongColumnVector) {
      copyLongs(((LongColumnVector) from).vector, first, step, end);
    } else {
      for (int i = first; i < end; i += step) {
        if (sources[i] != NONE) {
          copyValue(from, sources[i], i);
        }
      }
    }
  }

  private void copyLongs(long[] from, int first, int step, int end) {
    long[] to = ((LongColumnVector) target).vector;
    for (int i = first; i < end; i += step) {
      to[i] = from[Math.max(sources[i], 0)];
    }
  }

  private void copyValue(ColumnVector from, int row, int place) {
    if (target instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) from;
      ((BytesColumnVector) target)
          .setRef(place, text.vector[row], text.start[row], text.length[row]);
    } else if (target instanceof DoubleColumnVector) {
      ((DoubleColumnVector) target).vector[place] = ((DoubleColumnVector) from).vector[row];
    } else if (from instanceof Decimal64ColumnVector) {
      Decimal64ColumnVector longs = (Decimal64ColumnVector) from;
      ((DecimalColumnVector) target).vector[place].deserialize64(longs.vector[row], longs.scale);
    } else if (target instanceof DecimalColumnVector) {
      ((DecimalColumnVector) target).vector[place].set(((DecimalColumnVector) from).vector[row]);
    } else if (target instanceof TimestampColumnVector) {
      ((TimestampColumnVector) target).time[place] = ((TimestampColumnVector) from).time[row];
      ((TimestampColumnVector) target).nanos[place] = ((TimestampColumnVector) from).nanos[row];
    } else {
      target.setElement(place, row, from);
    }
  }

  /** All collections of a batch must come from one source. */
  private void share(MultiValuedColumnVector from, int first, int step, int end) {
    MultiValuedColumnVector to = (MultiValuedColumnVector) target;
    for (int i = first; i < end; i += step) {
      to.offsets[i] = sources[i] == NONE ? 0 : from.offsets[sources[i]];
      to.lengths[i] = sources[i] == NONE ? 0 : from.lengths[sources[i]];
    }
    to.childCount = from.childCount;
    if (to instanceof ListColumnVector) {
      ((ListColumnVector) to).child = ((ListColumnVector) from).child;
    } else {
      ((MapColumnVector) to).keys = ((MapColumnVector) from).keys;
      ((MapColumnVector) to).values = ((MapColumnVector) from).values;
    }
  }
}
