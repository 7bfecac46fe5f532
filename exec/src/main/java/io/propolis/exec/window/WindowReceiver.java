package io.propolis.exec.window;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.sort.Pages;
import io.propolis.exec.sort.SpillingSort;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * A window after its shuffle: chunks in, a bucket at a time, and rows out, with the functions'
 * results first. The rows of a partition come out together, in the window's order.
 */
public final class WindowReceiver implements BucketReceiver {
  private final Windowing windowing;
  private final SpillingSort sort;
  private final OtherRanges others;
  private final Lane[] decoded;
  private final int[] outputs;
  private final LaneSink output;
  private int bucket = -1;

  /** It holds at most so many bytes of unsorted rows, and one chunk more. */
  public WindowReceiver(
      Windowing windowing, long maxBytes, @Nullable String directories, LaneSink output)
      throws HiveException {
    others = new OtherRanges(windowing);
    this.windowing = windowing;
    this.output = output;
    sort = new SpillingSort(windowing, windowing::keep, maxBytes, directories);
    decoded = windowing.columns().newLanes();
    outputs = windowing.columns().lanesOf(windowing.outputs);
  }

  @Override
  public void add(int chunkBucket, Buffer chunk) throws HiveException {
    if (chunkBucket != bucket) {
      finish();
      bucket = chunkBucket;
    }
    if (Chunk.takeTag(chunk) == RangeRouter.NOTICE) {
      others.add(chunk);
    } else {
      sort.add(decoded, Chunk.takeRows(chunk, decoded));
    }
  }

  /** Ends the current bucket. */
  @Override
  public void finish() throws HiveException {
    if (bucket < 0) {
      return;
    }
    Pages pages = sort.sorted();
    others.sum(bucket, pages);
    List<WindowFunction> functions = new ArrayList<>();
    for (WindowCall call : windowing.calls) {
      functions.add(functionOf(call));
    }
    for (Places places = new Places(pages); places.next(); ) {
      Lane[] row = {};
      for (WindowFunction function : functions) {
        row = Lanes.concat(row, function.next(places));
      }
      output.accept(Lanes.concat(row, Lanes.pick(places.page, outputs)), 0, places.count);
    }
    sort.clear();
  }

  private WindowFunction functionOf(WindowCall call) throws HiveException {
    if (call.ranking != null) {
      return call.ranking.newFunction(call.amount, others);
    }
    return call.aggregate == null
        ? new PickedValue(windowing, call)
        : new FrameAggregate(windowing, call, call.aggregate, others.totalBefore(call));
  }

  @Override
  public long spills() {
    return sort.spills();
  }

  @Override
  public void close() {
    sort.clear();
  }
}
