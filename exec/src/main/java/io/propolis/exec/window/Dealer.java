package io.propolis.exec.window;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Outbox;
import io.propolis.exec.shuffle.Partitioner;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * The sender of a window that is cut into ranges. It deals its rows out evenly to the {@link
 * RangeRouter}s, and gives each of them its sample first, in the lower buckets.
 */
public final class Dealer implements BatchSender {
  private final Windowing windowing;
  private final Columns columns;
  private final Lane[] batch;
  private final KeySample sample;
  private final Outbox outbox;
  private final Chunk.Sink sink;

  /** It holds at most so many bytes, one batch more, and the sample. */
  public Dealer(Windowing windowing, long maxBytes, Chunk.Sink sink) {
    this.windowing = windowing;
    this.sink = sink;
    columns = windowing.columns();
    batch = columns.newLanes();
    sample = new KeySample(windowing);
    Lane[] lanes = columns.newLanes();
    Chunk.Sink later = (bucket, chunk, rows) -> sink.accept(windowing.ranges + bucket, chunk, rows);
    outbox = new Outbox(new Partitioner(windowing.ranges, 0, later), 0, lanes, lanes, maxBytes);
  }

  @Override
  public void add(VectorizedRowBatch rows) throws HiveException {
    columns.read(rows, batch);
    sample.add(batch, rows.size);
    outbox.add(batch, rows.size);
  }

  @Override
  public void flush() throws HiveException {
    outbox.flush();
  }

  @Override
  public void finish() throws HiveException {
    flush();
    sample.thin();
    Lane[] part = Lanes.siblings(sample.lanes);
    Lanes.inBatches(
        sample.lanes,
        sample.size(),
        part,
        (from, count) -> RangeRouter.tellAll(part, windowing, sink));
  }
}
