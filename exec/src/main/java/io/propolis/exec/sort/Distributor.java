package io.propolis.exec.sort;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.shuffle.BatchSender;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Outbox;
import io.propolis.exec.shuffle.Partitioner;
import java.io.IOException;
import java.util.Arrays;
import java.util.Properties;
import java.util.Random;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorSerializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableSerializeWrite;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hive.common.util.Murmur3;
import org.jspecify.annotations.Nullable;

/** Sends each row to the reducer that Hive's own shuffle would, so a write gets the same files. */
public final class Distributor implements BatchSender {
  /** Hive starts each task's random numbers here. */
  private static final long SEED = 12345;

  private final SortedRows rows;
  private final Distribution distribution;
  private final Columns columns;
  private final Lane[] batch;
  private final LongLane reducers = new LongLane();
  private final Outbox outbox;
  private @Nullable Hash hash;

  private interface Hash {
    int of(VectorizedRowBatch batch, int row) throws IOException;
  }

  /** It holds at most so many bytes, and one batch more. */
  public Distributor(SortedRows rows, Distribution distribution, long maxBytes, Chunk.Sink sink) {
    this.rows = rows;
    this.distribution = distribution;
    columns = rows.columns();
    batch = Lanes.concat(columns.newLanes(), new Lane[] {reducers});
    Lane[] lanes = Lanes.siblings(batch);
    Lane[] numbers = {lanes[lanes.length - 1]};
    outbox = new Outbox(Partitioner.byNumber(rows.buckets, sink), 0, lanes, numbers, maxBytes);
  }

  @Override
  public void add(VectorizedRowBatch input) throws HiveException {
    if (hash == null) {
      hash = newHash(input.projectedColumns);
    }
    columns.read(input, batch);
    reducers.clear();
    try {
      for (int i = 0; i < input.size; i++) {
        int code = hash.of(input, input.selectedInUse ? input.selected[i] : i);
        reducers.add((code & Integer.MAX_VALUE) % rows.buckets);
      }
    } catch (IOException e) {
      throw new HiveException(e);
    }
    outbox.add(batch, input.size);
  }

  private Hash newHash(int[] projected) throws HiveException {
    int[] vectors = Arrays.stream(distribution.columns).map(it -> projected[it]).toArray();
    TypeInfo[] types =
        Arrays.stream(distribution.columns).mapToObj(rows.types::get).toArray(TypeInfo[]::new);
    if (rows.buckets == 1) {
      return (input, row) -> 0;
    }
    if (vectors.length == 0) {
      Random random = new Random(SEED);
      return (input, row) -> random.nextInt();
    }
    return distribution.keyProperties == null
        ? ofValues(types, vectors)
        : ofBytes(types, vectors, distribution.keyProperties);
  }

  @SuppressWarnings("deprecation") // Tables of version 1 still have the old hash.
  private Hash ofValues(TypeInfo[] types, int[] vectors) throws HiveException {
    VectorExtractRow reader = new VectorExtractRow();
    reader.init(types, vectors);
    Object[] values = new Object[types.length];
    ObjectInspector[] inspectors =
        Arrays.stream(types).map(RowBatch::inspectorOf).toArray(ObjectInspector[]::new);
    return (input, row) -> {
      reader.extractRow(input, row, values);
      return distribution.version == 2
          ? ObjectInspectorUtils.getBucketHashCode(values, inspectors)
          : ObjectInspectorUtils.getBucketHashCodeOld(values, inspectors);
    };
  }

  private static Hash ofBytes(TypeInfo[] types, int[] vectors, Properties properties)
      throws HiveException {
    BinarySortableSerializeWrite format =
        BinarySortableSerializeWrite.with(properties, types.length);
    VectorSerializeRow<BinarySortableSerializeWrite> writer = new VectorSerializeRow<>(format);
    writer.init(types, vectors);
    ByteStream.Output bytes = new ByteStream.Output();
    return (input, row) -> {
      format.set(bytes);
      writer.serializeWrite(input, row);
      return Murmur3.hash32(bytes.getData(), bytes.getLength(), 0);
    };
  }

  @Override
  public void flush() throws HiveException {
    outbox.flush();
  }

  @Override
  public void finish() throws HiveException {
    flush();
  }
}
