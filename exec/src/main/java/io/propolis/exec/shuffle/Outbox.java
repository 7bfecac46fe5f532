package io.propolis.exec.shuffle;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Collects rows until they are enough to give each bucket a sizeable chunk. */
public final class Outbox {
  private final Partitioner partitioner;
  private final int tag;
  private final Lane[] lanes;
  private final Lane[] hashed;
  private final long maxBytes;
  private int size;

  /** Takes empty lanes to collect in, and those of them that choose a row's bucket. */
  public Outbox(Partitioner partitioner, int tag, Lane[] lanes, Lane[] hashed, long maxBytes) {
    this.partitioner = partitioner;
    this.tag = tag;
    this.lanes = lanes;
    this.hashed = hashed;
    this.maxBytes = maxBytes;
  }

  public void add(Lane[] rows, int count) throws HiveException {
    Lanes.append(rows, 0, count, lanes);
    size += count;
    if (size + Lane.BATCH > partitioner.slice() || Lanes.bytes(lanes) > maxBytes) {
      flush();
    }
  }

  public void flush() throws HiveException {
    partitioner.write(tag, lanes, size, hashed);
    Lanes.clear(lanes);
    size = 0;
  }
}
