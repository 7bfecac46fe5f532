package io.propolis.exec.group;

import io.propolis.exec.accumulate.Accumulator;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** A table of groups in memory, with the states of their aggregates. */
final class Groups {
  private final GroupTable table;
  private final List<Accumulator> accumulators;

  /** Where each accumulator's lanes start in {@link #states}, and where the last one's end. */
  private final int[] offsets;

  Groups(Lane[] keys, List<Accumulator> accumulators) throws HiveException {
    table = new GroupTable(keys);
    this.accumulators = accumulators;
    offsets = new int[accumulators.size() + 1];
    offsets[0] = keys.length;
    for (int i = 0; i < accumulators.size(); i++) {
      offsets[i + 1] = offsets[i] + accumulators.get(i).state().length;
    }
  }

  int size() {
    return table.size();
  }

  Lane[] keys() {
    return table.keys;
  }

  long bytes() {
    long bytes = table.bytes();
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.bytes();
    }
    return bytes;
  }

  /** Takes a batch of rows, and the lanes in it that each of some aggregates reads. */
  void add(Lane[] rows, int count, Map<Integer, int[]> feeds) throws HiveException {
    assign(rows, count);
    for (Map.Entry<Integer, int[]> feed : feeds.entrySet()) {
      accumulators.get(feed.getKey()).add(Lanes.pick(rows, feed.getValue()), table.groups, count);
    }
  }

  /** Takes a batch of another table's {@link #states}. */
  void merge(Lane[] states, int count) throws HiveException {
    assign(states, count);
    for (int i = 0; i < accumulators.size(); i++) {
      Lane[] own = Arrays.copyOfRange(states, offsets[i], offsets[i + 1]);
      accumulators.get(i).merge(own, table.groups, count);
    }
  }

  private void assign(Lane[] rows, int count) {
    int before = table.size();
    table.assign(rows, count);
    for (Accumulator accumulator : accumulators) {
      accumulator.extend(table.size() - before);
    }
  }

  /** Returns the keys, followed by the states. */
  Lane[] states() throws HiveException {
    Lane[] lanes = table.keys;
    for (Accumulator accumulator : accumulators) {
      lanes = Lanes.concat(lanes, accumulator.state());
    }
    return lanes;
  }

  /** Returns the keys, followed by the results. */
  Lane[] results() throws HiveException {
    Lane[] lanes = table.keys;
    for (Accumulator accumulator : accumulators) {
      lanes = Lanes.concat(lanes, accumulator.result());
    }
    return lanes;
  }

  void clear() {
    table.clear();
    accumulators.forEach(Accumulator::clear);
  }

  void close() throws HiveException {
    try {
      for (Accumulator accumulator : accumulators) {
        accumulator.close();
      }
    } catch (IOException e) {
      throw new HiveException(e);
    }
  }
}
