package io.propolis.exec.window;

import io.propolis.exec.accumulate.Accumulator;
import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Outbox;
import io.propolis.exec.shuffle.Partitioner;
import io.propolis.exec.sort.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Sends each row of the {@link Dealer}s to the reducer of its range of keys. All routers get the
 * same samples, and so cut at the same keys. Peers stay together.
 *
 * <p>For each partition that may cross a boundary, it then tells all reducers how many rows it has
 * sent to each range, and their totals. See {@link OtherRanges}.
 */
public final class RangeRouter implements BucketReceiver {
  /** The tag of a chunk that holds no rows of the window. */
  static final int NOTICE = 1;

  private final Windowing windowing;
  private final Ordering ordering;
  private final KeySample sample;
  private final Chunk.Sink sink;
  private final Lane[] rows;
  private final Lane[] sampled;
  private final LongLane ranges = new LongLane();
  private final Outbox outbox;
  private Lane @Nullable [] boundaries;

  /** Each boundary has a group for its partition's rows in the range below, and one for above. */
  private final int[] groups = new int[Lane.BATCH];

  private final LongLane counts = new LongLane();
  private final List<Accumulator> totals;
  private final List<Lane[]> arguments = new ArrayList<>();

  /** It holds at most so many bytes, one batch more, and the sample. */
  public RangeRouter(Windowing windowing, long maxBytes, Chunk.Sink sink) throws HiveException {
    this.windowing = windowing;
    this.sink = sink;
    Columns columns = windowing.columns();
    ordering = new Ordering(windowing);
    sample = new KeySample(windowing);
    sampled = Lanes.siblings(sample.lanes);
    rows = columns.newLanes();
    Lane[] lanes = Lanes.siblings(withRanges());
    Lane[] numbers = {lanes[rows.length]};
    outbox = new Outbox(Partitioner.byNumber(windowing.ranges, sink), 0, lanes, numbers, maxBytes);
    counts.pad(2 * windowing.ranges, false);
    totals = OtherRanges.newTotals(windowing);
    totals.forEach(total -> total.extend(counts.size));
    for (WindowCall call : windowing.calls) {
      if (call.aggregate != null) {
        arguments.add(Lanes.pick(rows, columns.lanesOf(call.arguments)));
      }
    }
  }

  /** Sends one batch to each range. Its rows count as none. */
  static void tellAll(Lane[] notice, Windowing windowing, Chunk.Sink sink) throws HiveException {
    Buffer chunk = new Buffer();
    Chunk.write(NOTICE, notice, notice[0].size, chunk);
    for (int range = 0; range < windowing.ranges; range++) {
      sink.accept(range, chunk, 0);
    }
  }

  private Lane[] withRanges() {
    return Lanes.concat(rows, new Lane[] {ranges});
  }

  @Override
  public void add(int bucket, Buffer chunk) throws HiveException {
    if (Chunk.takeTag(chunk) == NOTICE) {
      sample.merge(sampled, Chunk.takeRows(chunk, sampled));
      return;
    }
    if (boundaries == null) {
      boundaries = sample.boundaries();
    }
    int count = Chunk.takeRows(chunk, rows);
    ranges.clear();
    for (int i = 0; i < count; i++) {
      place(i, boundaries);
    }
    for (int i = 0; i < totals.size(); i++) {
      totals.get(i).add(arguments.get(i), groups, count);
    }
    outbox.add(withRanges(), count);
  }

  private void place(int row, Lane[] keys) {
    int low = 0;
    int high = keys[0].size;
    boolean sharesLower = false;
    boolean sharesUpper = false;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order = ordering.compare(rows, row, keys, middle);
      if (order < 0) {
        high = middle;
        sharesUpper = ordering.isOnePartition(order);
      } else {
        low = middle + 1;
        sharesLower = ordering.isOnePartition(order);
      }
    }
    ranges.add(low);
    groups[row] = sharesLower ? 2 * low - 1 : sharesUpper ? 2 * low : counts.size - 1;
    counts.values[groups[row]]++;
  }

  @Override
  public void finish() throws HiveException {
    outbox.flush();
    if (boundaries == null || boundaries[0].size == 0) {
      return;
    }
    int size = 2 * boundaries[0].size;
    Lane[] notice = Lanes.siblings(boundaries);
    Lanes.gather(boundaries, IntStream.range(0, size).map(it -> it / 2).toArray(), 0, size, notice);
    ranges.clear();
    IntStream.range(0, size).forEach(group -> ranges.add((group + 1) / 2));
    Lane[] sums = {ranges, counts};
    for (Accumulator total : totals) {
      sums = Lanes.concat(sums, total.state());
    }
    Lane[] used = Lanes.siblings(sums);
    Lanes.append(sums, 0, size, used);
    tellAll(Lanes.concat(notice, used), windowing, sink);
  }

  @Override
  public long spills() {
    return 0;
  }

  @Override
  public void close() {}
}
