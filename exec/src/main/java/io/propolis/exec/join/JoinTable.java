package io.propolis.exec.join;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.group.GroupTable;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * Rows of one input by column, and an index of their keys. The rows of one key are a group. A
 * single key of numbers that lie close together indexes a plain array, and any other is hashed.
 */
final class JoinTable {
  /** The slots of the hash table, and a row's places in the lists. */
  private static final int INDEX_BYTES_PER_ROW = 40;

  final Lane[] rows;
  int size;

  /** Whether each key has one row, whose number {@link #find} then gives for its group. */
  boolean isUnique;

  /**
   * The rows by group, unless each has its group's number. Those of one group end at its entry in
   * {@link #ends}.
   */
  int[] order = {};

  int[] ends = {};

  /** The bytes that the strings of one row may take, once the rows are indexed. */
  long widest;

  private final Lane[] keys;
  private final Lane[] batch;
  private final GroupTable hashed;

  /** For each key from the least on, its group plus one. Empty if the keys are hashed. */
  private int[] dense = {};

  private long least;

  JoinTable(JoinInput input) {
    rows = input.columns.newLanes();
    keys = Lanes.pick(rows, input.keyLanes);
    batch = Lanes.siblings(keys);
    hashed = new GroupTable(Lanes.siblings(keys));
  }

  void add(Lane[] lanes, int count) {
    Lanes.append(lanes, 0, count, rows);
    size += count;
  }

  /** Returns what it takes with its index. */
  long bytes() {
    return Lanes.bytes(rows)
        + Lanes.bytes(keys)
        + (long) INDEX_BYTES_PER_ROW * size
        + (long) Integer.BYTES * dense.length;
  }

  void clear() {
    Lanes.clear(rows);
    size = 0;
    dense = new int[0];
  }

  /**
   * Indexes the rows, with an array of at most so many entries if that holds all keys. A row of
   * NULLs then follows them.
   */
  void index(long maxEntries, boolean addsNulls) throws HiveException {
    int[] groups = new int[size];
    int count = indexDensely(maxEntries, groups);
    if (count < 0) {
      hashed.clear();
      Lanes.inBatches(
          keys,
          size,
          batch,
          (from, length) -> {
            hashed.assign(batch, length);
            System.arraycopy(hashed.groups, 0, groups, from, length);
          });
      count = hashed.size();
    }
    widest = Lanes.widest(rows);
    isUnique = count == size;
    boolean isInOrder = isUnique && IntStream.range(0, size).allMatch(row -> groups[row] == row);
    order = new int[isInOrder ? 0 : size];
    ends = new int[isInOrder ? 0 : count];
    if (!isInOrder) {
      Lanes.orderByClass(groups, size, 0, ends, order);
    }
    for (int i = 0; addsNulls && i < rows.length; i++) {
      rows[i].pad(1, true);
    }
  }

  /** Counts the groups, or returns -1 if the keys do not qualify. */
  private int indexDensely(long maxEntries, int[] groups) {
    if (keys.length != 1 || !(keys[0] instanceof LongLane) || keys[0].mayHaveNulls || size == 0) {
      return -1;
    }
    long[] values = ((LongLane) keys[0]).values;
    long min = values[0];
    long max = min;
    for (int i = 1; i < size; i++) {
      min = Math.min(min, values[i]);
      max = Math.max(max, values[i]);
    }
    if (Long.compareUnsigned(max - min, maxEntries) >= 0) {
      return -1;
    }
    least = min;
    dense = new int[(int) (max - min) + 1];
    int count = 0;
    for (int i = 0; i < size; i++) {
      int at = (int) (values[i] - min);
      if (dense[at] == 0) {
        dense[at] = ++count;
      }
      groups[i] = dense[at] - 1;
    }
    return count;
  }

  /** Returns the group of each key of a batch, or -1, in an array that the next call reuses. */
  int[] find(Lane[] probe, int count) {
    int[] groups = hashed.groups;
    int[] entries = dense;
    if (entries.length == 0) {
      hashed.find(probe, count);
      for (int i = 0; isUnique && order.length > 0 && i < count; i++) {
        groups[i] = groups[i] < 0 ? -1 : order[groups[i]];
      }
      return groups;
    }
    long[] values = ((LongLane) probe[0]).values;
    long min = least;
    for (int i = 0; i < count; i++) {
      long at = values[i] - min;
      groups[i] = at >= 0 && at < entries.length ? entries[(int) at] - 1 : -1;
    }
    for (int i = 0; probe[0].mayHaveNulls && i < count; i++) {
      groups[i] = probe[0].nulls[i] ? -1 : groups[i];
    }
    return groups;
  }

  /** Returns where a group's rows start among the {@link #rowAt places}. */
  int start(int group) {
    return isUnique ? group : group == 0 ? 0 : ends[group - 1];
  }

  int end(int group) {
    return isUnique ? group + 1 : ends[group];
  }

  int rowAt(int place) {
    return isUnique ? place : order[place];
  }
}
