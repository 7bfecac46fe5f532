package io.propolis.exec.window;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Outbox;
import io.propolis.exec.shuffle.Partitioner;
import io.propolis.exec.sort.Ordering;
import io.propolis.exec.sort.Sorter;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * A window's input before its shuffle: batches in, chunks out. Under a limit on a ranking, it keeps
 * only the rows that may be within it, for as long as that pays.
 */
public final class WindowSender implements BatchSender {
  /** So many rows are sorted at a time, beside those that are kept. */
  private static final int MIN_SORTED = 1 << 17;

  /** After sorting in vain, it passes on this many times the rows unsorted. */
  private static final int PAUSE = 16;

  private final Windowing windowing;
  private final Columns columns;
  private final Lane[] batch;
  private final Outbox outbox;
  private final Sorter sorter;
  private final long maxBytes;
  private Lane[] candidates;
  private int size;
  private int kept;
  private long paused;

  /** It holds at most so many bytes, and one batch more. */
  public WindowSender(Windowing windowing, long maxBytes, Chunk.Sink sink) {
    this.windowing = windowing;
    this.maxBytes = maxBytes / 2;
    columns = windowing.columns();
    batch = columns.newLanes();
    candidates = columns.newLanes();
    sorter = new Sorter(new Ordering(windowing));
    Lane[] lanes = columns.newLanes();
    Lane[] hashed = Lanes.pick(lanes, windowing.partitionLanes());
    outbox =
        new Outbox(new Partitioner(windowing.buckets, 0, sink), 0, lanes, hashed, maxBytes / 2);
  }

  @Override
  public void add(VectorizedRowBatch rows) throws HiveException {
    columns.read(rows, batch);
    if (windowing.limited == null || paused > 0) {
      paused -= rows.size;
      outbox.add(batch, rows.size);
      return;
    }
    Lanes.append(batch, 0, rows.size, candidates);
    size += rows.size;
    if (size >= MIN_SORTED + 4L * kept || bytes() > maxBytes) {
      int sorted = size;
      thin();
      if (kept > sorted / 2 || bytes() > maxBytes / 2) {
        paused = kept > sorted / 2 ? (long) PAUSE * sorted : 0;
        sendCandidates();
      }
    }
  }

  private long bytes() {
    return Lanes.bytes(candidates) + (long) Sorter.BYTES_PER_ROW * size;
  }

  private void thin() {
    if (size > 0) {
      sorter.sort(candidates, size);
      kept = windowing.keep(sorter, size);
      Lane[] left = Lanes.siblings(candidates);
      Lanes.gather(candidates, sorter.order, 0, kept, left);
      candidates = left;
      size = kept;
    }
  }

  private void sendCandidates() throws HiveException {
    Lanes.inBatches(candidates, size, batch, (from, count) -> outbox.add(batch, count));
    Lanes.clear(candidates);
    size = 0;
    kept = 0;
  }

  @Override
  public void flush() throws HiveException {
    thin();
    sendCandidates();
    outbox.flush();
  }

  @Override
  public void finish() throws HiveException {
    flush();
  }
}
