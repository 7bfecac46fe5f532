package io.propolis.exec.window;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.group.GroupTable;
import java.util.BitSet;

/** Tells the first row of a partition that has each value, for DISTINCT. It sees each row once. */
final class FirstValues {
  private final LongLane partitionLane = new LongLane();
  private final GroupTable table;
  private final BitSet seen = new BitSet();
  private long lastPartition = -1;

  FirstValues(Lane[] kinds) {
    table = new GroupTable(Lanes.siblings(withPartition(kinds)));
  }

  private Lane[] withPartition(Lane[] values) {
    return Lanes.concat(values, new Lane[] {partitionLane});
  }

  /** Moves each of the other rows to a group that nothing reads. */
  void divertRepeats(Lane[] values, long[] partitions, int count, int[] groups, int ignored) {
    partitionLane.clear();
    for (int i = 0; i < count; i++) {
      partitionLane.add(partitions[i]);
    }
    table.assign(withPartition(values), count);
    for (int i = 0; i < count; i++) {
      groups[i] = seen.get(table.groups[i]) ? ignored : groups[i];
      seen.set(table.groups[i]);
    }
    // The last partition starts in this batch, so the values of earlier batches are of no more use.
    if (partitions[count - 1] != lastPartition && table.size() > 2 * Lane.BATCH) {
      table.clear();
      table.assign(withPartition(values), count);
      seen.clear();
      seen.set(0, table.size());
    }
    lastPartition = partitions[count - 1];
  }
}
