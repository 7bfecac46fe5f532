package io.propolis.exec.nested;

import io.propolis.exec.column.Lane;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row for each entry of a map. A file may hold a key twice in one map. As in Hive's row
 * readers of ORC and Parquet, the key then keeps its first position and gets its last value.
 */
final class Entries implements Generator {
  private final int[] places = new int[Lane.BATCH];

  /** The entries that count, for each row that may repeat a key. */
  private final Map<Integer, int[]> distinct = new HashMap<>();

  private int[] hashes = new int[16];
  private MapColumnVector maps = new MapColumnVector();

  @Override
  public void start(@Nullable ColumnVector[] arguments) {
    maps = (MapColumnVector) Objects.requireNonNull(arguments[0]);
    distinct.clear();
  }

  @Override
  public int count(int row) {
    int place = Gather.placeOf(maps, row);
    if (place == Gather.NONE) {
      return 0;
    }
    int first = (int) maps.offsets[place];
    int length = (int) maps.lengths[place];
    if (length < 2 || !repeatsHash(first, length)) {
      return length;
    }
    Map<Object, Integer> last = new LinkedHashMap<>();
    for (int entry = first; entry < first + length; entry++) {
      last.put(keyOf(entry), entry);
    }
    distinct.put(row, last.values().stream().mapToInt(Integer::intValue).toArray());
    return last.size();
  }

  private boolean repeatsHash(int first, int length) {
    if (hashes.length < length) {
      hashes = new int[length];
    }
    for (int i = 0; i < length; i++) {
      hashes[i] = keyOf(first + i).hashCode();
    }
    Arrays.sort(hashes, 0, length);
    for (int i = 1; i < length; i++) {
      if (hashes[i] == hashes[i - 1]) {
        return true;
      }
    }
    return false;
  }

  private Object keyOf(int entry) {
    int place = Gather.placeOf(maps.keys, entry);
    if (place == Gather.NONE) {
      return Void.TYPE;
    }
    if (maps.keys instanceof BytesColumnVector) {
      BytesColumnVector text = (BytesColumnVector) maps.keys;
      return text.length[place] == 0
          ? ""
          : ByteBuffer.wrap(text.vector[place], text.start[place], text.length[place]);
    }
    if (maps.keys instanceof LongColumnVector) {
      return ((LongColumnVector) maps.keys).vector[place];
    }
    StringBuilder shown = new StringBuilder();
    maps.keys.stringifyValue(shown, place);
    return shown.toString();
  }

  @Override
  public void fill(int[] rows, int[] positions, int size, Gather[] columns) {
    for (int i = 0; i < size; i++) {
      int[] kept = distinct.isEmpty() ? null : distinct.get(rows[i]);
      if (positions[i] == Gather.NONE) {
        places[i] = Gather.NONE;
      } else if (kept == null) {
        places[i] = (int) maps.offsets[maps.isRepeating ? 0 : rows[i]] + positions[i];
      } else {
        places[i] = kept[positions[i]];
      }
    }
    columns[0].copy(maps.keys, places, size);
    columns[1].copy(maps.values, places, size);
  }
}
