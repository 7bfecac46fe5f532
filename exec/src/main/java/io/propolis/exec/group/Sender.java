package io.propolis.exec.group;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Partitioner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The half of a grouping before the shuffle: batches in, chunks out. */
public final class Sender implements BatchSender {
  private final Streams streams;
  private final List<PartialGroups> tables = new ArrayList<>();

  /** Each stream's rows of the current batch. The lanes of the keys are shared. */
  private final List<Lane[]> rows = new ArrayList<>();

  private final Lane[] blanks;
  private final LongLane setIds = new LongLane();
  private final int[][] lanesOfKeys;
  private boolean isEmpty = true;

  /** Its tables hold at most so many bytes, and one batch more. */
  public Sender(Grouping grouping, long maxBytes, Chunk.Sink sink) throws HiveException {
    streams = new Streams(grouping);
    Partitioner partitioner = new Partitioner(grouping.buckets, 0, sink);
    Columns plain = streams.all.get(Streams.PLAIN).columns;
    Lane[] keys = Arrays.copyOf(plain.newLanes(), streams.keyLanes);
    long sent = IntStream.range(0, streams.all.size()).filter(streams::isSent).count();
    for (int stream = 0; stream < streams.all.size(); stream++) {
      Lane[] lanes = streams.all.get(stream).columns.newLanes();
      System.arraycopy(keys, 0, lanes, 0, keys.length);
      rows.add(lanes);
      tables.add(new PartialGroups(streams, stream, partitioner, maxBytes / sent));
    }
    blanks = Lanes.siblings(keys);
    Arrays.stream(blanks).forEach(lane -> lane.pad(Lane.BATCH, true));
    lanesOfKeys = new int[grouping.keyTypes.size()][];
    Arrays.setAll(lanesOfKeys, plain::lanesOf);
  }

  /** Takes a batch whose projected columns are the grouping's input. */
  @Override
  public void add(VectorizedRowBatch batch) throws HiveException {
    if (batch.size == 0) {
      return;
    }
    isEmpty = false;
    for (int stream = 0; stream < rows.size(); stream++) {
      Streams.Stream layout = streams.all.get(stream);
      for (int i = stream == 0 ? 0 : lanesOfKeys.length; i < layout.sources.size(); i++) {
        int vector = batch.projectedColumns[layout.sources.get(i)];
        layout.columns.read(batch, vector, i, rows.get(stream));
      }
    }
    for (int stream = 0; stream < rows.size(); stream++) {
      if (streams.isSent(stream)) {
        add(stream, batch.size);
      }
    }
  }

  /** Takes rows of keys alone, for a grouping without aggregates and sets. */
  public void add(Lane[] keys, int count) throws HiveException {
    tables.get(Streams.PLAIN).add(keys, count);
  }

  private void add(int stream, int count) throws HiveException {
    PartialGroups table = tables.get(stream);
    if (streams.grouping.groupingSets.isEmpty()) {
      table.add(rows.get(stream), count);
    }
    for (long set : streams.grouping.groupingSets) {
      table.add(inSet(rows.get(stream), set, count), count);
    }
  }

  /** Returns rows with the set's id, and with NULL for the keys that it leaves out. */
  private Lane[] inSet(Lane[] lanes, long set, int count) {
    Lane[] blanked = lanes.clone();
    int id = lanesOfKeys.length - 1;
    for (int key = 0; key < id; key++) {
      if ((set >>> (id - 1 - key) & 1) != 0) {
        for (int lane : lanesOfKeys[key]) {
          blanked[lane] = blanks[lane];
        }
      }
    }
    setIds.clear();
    setIds.pad(count, false);
    Arrays.fill(setIds.values, 0, count, set);
    blanked[lanesOfKeys[id][0]] = setIds;
    return blanked;
  }

  @Override
  public void flush() throws HiveException {
    for (PartialGroups table : tables) {
      table.flush();
    }
  }

  @Override
  public void finish() throws HiveException {
    OptionalLong total = streams.grouping.total();
    if (isEmpty && total.isPresent()) {
      tables.get(Streams.PLAIN).touch(inSet(blanks, total.getAsLong(), 1));
    }
    flush();
    for (PartialGroups table : tables) {
      table.close();
    }
  }
}
