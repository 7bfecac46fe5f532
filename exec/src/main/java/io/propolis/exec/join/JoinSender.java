package io.propolis.exec.join;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.group.Grouping;
import io.propolis.exec.group.Sender;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Outbox;
import io.propolis.exec.shuffle.Partitioner;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * One input of a join before its shuffle or broadcast: batches in, chunks out. A row that a NULL
 * key bars from any partner is dropped or, if the join returns it, sent by the hash of all its
 * columns. So those rows load no reducer more than another, and still go where they went before.
 */
public final class JoinSender implements BatchSender {
  private final JoinInput input;
  private final Lane[] rows;
  private final Outbox keyed;
  private final @Nullable Outbox barred;
  private final @Nullable Sender set;

  /** It holds at most so many bytes, and one batch more. */
  public JoinSender(Joining joining, int side, int buckets, long maxBytes, Chunk.Sink sink)
      throws HiveException {
    input = new JoinInput(joining, side);
    rows = input.columns.newLanes();
    Partitioner partitioner = new Partitioner(buckets, 0, sink);
    Lane[] lanes = Lanes.siblings(rows);
    keyed = new Outbox(partitioner, 0, lanes, Lanes.pick(lanes, input.keyLanes), maxBytes / 2);
    Lane[] others = Lanes.siblings(rows);
    barred =
        !joining.kind.preserves(side)
            ? null
            : joining.keepsNullsTogether
                ? keyed
                : new Outbox(partitioner, 0, others, others, maxBytes / 2);
    set = joining.sides[side].isSet ? new Sender(asSet(buckets), maxBytes, sink) : null;
  }

  /** A grouping by all lanes sends them to the same buckets. */
  private Grouping asSet(int buckets) {
    Grouping grouping = new Grouping();
    for (Lane lane : rows) {
      grouping.keyTypes.add(
          lane instanceof LongLane ? TypeInfoFactory.longTypeInfo : TypeInfoFactory.binaryTypeInfo);
    }
    grouping.routeKeys = input.keyLanes;
    grouping.buckets = buckets;
    return grouping;
  }

  @Override
  public void add(VectorizedRowBatch batch) throws HiveException {
    input.read(batch, rows);
    input.split(rows, batch.size, this::sendKeyed, this::sendBarred);
  }

  private void sendKeyed(Lane[] lanes, int from, int count) throws HiveException {
    if (set == null) {
      keyed.add(lanes, count);
    } else {
      set.add(lanes, count);
    }
  }

  private void sendBarred(Lane[] lanes, int from, int count) throws HiveException {
    if (barred != null) {
      barred.add(lanes, count);
    }
  }

  @Override
  public void flush() throws HiveException {
    keyed.flush();
    if (barred != null) {
      barred.flush();
    }
    if (set != null) {
      set.flush();
    }
  }

  @Override
  public void finish() throws HiveException {
    flush();
  }
}
