package io.propolis.exec.sort;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.shuffle.Chunk;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Sorts all that a reducer gets from {@link Distributor}s. Without keys, it only passes it on. */
public final class SortReceiver implements BucketReceiver {
  private final SpillingSort sort;
  private final boolean hasKeys;
  private final Lane[] decoded;
  private final int[] outputs;
  private final LaneSink output;

  /** It holds at most so many bytes of unsorted rows, and one chunk more. */
  public SortReceiver(
      SortedRows rows, long maxBytes, @Nullable String directories, LaneSink output) {
    this.output = output;
    sort = new SpillingSort(rows, (sorter, size) -> size, maxBytes, directories);
    hasKeys = !rows.orderKeys.isEmpty();
    decoded = rows.columns().newLanes();
    outputs = rows.columns().lanesOf(rows.outputs);
  }

  @Override
  public void add(int bucket, Buffer chunk) throws HiveException {
    Chunk.takeTag(chunk);
    int count = Chunk.takeRows(chunk, decoded);
    if (hasKeys) {
      sort.add(decoded, count);
    } else {
      output.accept(Lanes.pick(decoded, outputs), 0, count);
    }
  }

  @Override
  public void finish() throws HiveException {
    Pages pages = sort.sorted();
    Lane[] page;
    for (long row = 0; row < pages.size(); row += page[0].size) {
      page = pages.pageOf(row);
      output.accept(Lanes.pick(page, outputs), 0, page[0].size);
    }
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
