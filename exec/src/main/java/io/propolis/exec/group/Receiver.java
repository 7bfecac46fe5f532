package io.propolis.exec.group;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.shuffle.BucketReceiver;
import io.propolis.exec.shuffle.Chunk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The half of a grouping after the shuffle: chunks in, a bucket at a time, and results out: the
 * keys, and then the aggregates.
 */
public final class Receiver implements BucketReceiver {
  private final Streams streams;
  private final LaneSink output;

  /** The groups, and after them the unique rows of each DISTINCT stream. */
  private final List<SpillingGroups> tables = new ArrayList<>();

  private final List<Lane[]> decoded = new ArrayList<>();
  private int bucket = -1;

  /** Its tables hold at most so many bytes, and one chunk or one group more. */
  public Receiver(Grouping grouping, long maxBytes, @Nullable String directories, LaneSink output)
      throws HiveException {
    streams = new Streams(grouping);
    this.output = output;
    for (int stream = 0; stream < streams.all.size(); stream++) {
      Lane[] lanes = streams.all.get(stream).columns.newLanes();
      int[] route =
          stream == Streams.PLAIN ? streams.routeLanes : IntStream.range(0, lanes.length).toArray();
      long share = maxBytes / streams.all.size();
      tables.add(new SpillingGroups(streams.newGroups(stream), route, share, directories));
      decoded.add(lanes);
    }
  }

  @Override
  public void add(int chunkBucket, Buffer chunk) throws HiveException {
    if (chunkBucket != bucket) {
      finishBucket(streams.keyLanes > 0);
      bucket = chunkBucket;
    }
    int tag = Chunk.takeTag(chunk);
    int stream = tag / 2;
    if (tag == Streams.tag(stream, true)) {
      tables.get(stream).merge(chunk);
    } else {
      Lane[] rows = decoded.get(stream);
      tables.get(stream).add(rows, Chunk.takeRows(chunk, rows), streams.feedsInOwnTable(stream));
    }
  }

  /** Ends the last bucket. Without keys there is one group, even of no rows. */
  @Override
  public void finish() throws HiveException {
    if (streams.keyLanes == 0) {
      tables.get(Streams.PLAIN).add(new Lane[0], 1, Collections.emptyMap());
    }
    finishBucket(true);
  }

  private void finishBucket(boolean endsGroups) throws HiveException {
    SpillingGroups groups = tables.get(Streams.PLAIN);
    for (int stream = 1; stream < tables.size(); stream++) {
      Lane[] rows = decoded.get(stream);
      Map<Integer, int[]> feeds = streams.all.get(stream).feeds;
      tables
          .get(stream)
          .drain(
              unique ->
                  Lanes.inBatches(
                      unique.keys(),
                      unique.size(),
                      rows,
                      (from, count) -> groups.add(rows, count, feeds)));
    }
    if (endsGroups) {
      groups.drain(done -> emit(clustered(done.results(), done.size()), done.size()));
    }
  }

  private void emit(Lane[] lanes, int size) throws HiveException {
    for (int from = 0; from < size; from += Lane.BATCH) {
      output.accept(lanes, from, Math.min(Lane.BATCH, size - from));
    }
  }

  /** Brings together the groups that share their route keys. */
  private Lane[] clustered(Lane[] results, int size) throws HiveException {
    if (streams.routeLanes.length == streams.keyLanes) {
      return results;
    }
    Lane[] route = Lanes.pick(results, streams.routeLanes);
    Lane[] batch = Lanes.siblings(route);
    GroupTable routes = new GroupTable(Lanes.siblings(route));
    int[] classes = new int[size];
    Lanes.inBatches(
        route,
        size,
        batch,
        (from, count) -> {
          routes.assign(batch, count);
          System.arraycopy(routes.groups, 0, classes, from, count);
        });
    int[] order = new int[size];
    Lanes.orderByClass(classes, size, 0, new int[routes.size()], order);
    Lane[] ordered = Lanes.siblings(results);
    Lanes.gather(results, order, 0, size, ordered);
    return ordered;
  }

  @Override
  public long spills() {
    return tables.stream().mapToLong(SpillingGroups::spills).sum();
  }

  @Override
  public void close() throws HiveException {
    for (SpillingGroups table : tables) {
      table.close();
    }
  }
}
