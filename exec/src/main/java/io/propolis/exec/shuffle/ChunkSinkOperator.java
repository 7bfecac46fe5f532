package io.propolis.exec.shuffle;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.RowBatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.events.VertexManagerEvent;

/**
 * Hive's reduce sink, for chunks. A record's key is its bucket and its place in the order of
 * sending, so that a reducer reads the same chunks in the same order in every attempt. Its counters
 * count the rows inside the chunks.
 */
public final class ChunkSinkOperator extends ReduceSinkOperator implements Chunk.Sink {
  /** The columns of the rows that it takes: two for the key, and one for the value. */
  public static final List<String> NAMES =
      Collections.unmodifiableList(Arrays.asList("bucket", "sequence", "chunk"));

  public static final List<TypeInfo> TYPES =
      Collections.unmodifiableList(
          Arrays.asList(
              TypeInfoFactory.intTypeInfo,
              TypeInfoFactory.longTypeInfo,
              TypeInfoFactory.binaryTypeInfo));

  public static final int KEYS = 2;

  private static final long serialVersionUID = 1L;
  private static final int TASK_BITS = 22;
  private static final int CHUNK_BITS = 32;

  /** Tells apart the sinks that feed one reducer, as the branches of a union do. */
  private int sender;

  /** The reducer's partitions, if its manager is to hear how much each is sent. */
  private int reportedPartitions;

  private transient long[] loads = {};
  private transient long sequence;
  private transient int bucket;
  private transient int rows;

  /** For Kryo. */
  ChunkSinkOperator() {}

  public ChunkSinkOperator(CompilationOpContext context, ReduceSinkDesc desc, int sender) {
    super(context);
    this.conf = desc;
    this.sender = sender;
  }

  /** Has each task report its {@link Loads} at the end. */
  public void reportLoads(int partitions) {
    reportedPartitions = partitions;
  }

  /** Returns how the rows that it takes are to be read. */
  public static ObjectInspector inputInspector() {
    return RowBatch.inspectorOf(TypeInfoFactory.getStructTypeInfo(NAMES, TYPES));
  }

  /** Reads in place the chunks of a record that a reducer is given, in a batch or as a row. */
  public static void readChunks(Object record, ObjectInspector inspector, Chunk.Reader reader)
      throws HiveException {
    if (record instanceof VectorizedRowBatch) {
      VectorizedRowBatch batch = (VectorizedRowBatch) record;
      int bucket = (int) ((LongColumnVector) batch.cols[0]).vector[0];
      BytesColumnVector chunks = (BytesColumnVector) batch.cols[NAMES.size() - 1];
      for (int i = 0; i < batch.size; i++) {
        reader.read(bucket, new Buffer().wrap(chunks.vector[i], chunks.start[i], chunks.length[i]));
      }
    } else {
      int bucket = ((IntWritable) firstField(record, inspector, 0)).get();
      BytesWritable chunk = (BytesWritable) firstField(record, inspector, 1);
      reader.read(bucket, new Buffer().wrap(chunk.getBytes(), 0, chunk.getLength()));
    }
  }

  /** A reducer's row is a struct of the key and the value. */
  private static Object firstField(Object record, ObjectInspector inspector, int half) {
    StructObjectInspector row = (StructObjectInspector) inspector;
    StructField part = row.getAllStructFieldRefs().get(half);
    StructObjectInspector fields = (StructObjectInspector) part.getFieldObjectInspector();
    StructField first = fields.getAllStructFieldRefs().get(0);
    return ((PrimitiveObjectInspector) first.getFieldObjectInspector())
        .getPrimitiveWritableObject(
            fields.getStructFieldData(row.getStructFieldData(record, part), first));
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    loads = new long[reportedPartitions];
    sequence =
        (((long) sender << TASK_BITS) + hconf.getInt("mapred.task.partition", 0)) << CHUNK_BITS;
  }

  @Override
  public void accept(int chunkBucket, Buffer chunk, int chunkRows) throws HiveException {
    bucket = chunkBucket;
    rows = chunkRows;
    if (loads.length > 0) {
      loads[bucket % loads.length] += Loads.of(chunk.limit, rows);
    }
    process(
        new Object[] {
          new IntWritable(bucket),
          new LongWritable(sequence++),
          new BytesWritable(chunk.data, chunk.limit)
        },
        0);
  }

  /** Tez takes the hash modulo the number of reducers, so the buckets are dealt out evenly. */
  @Override
  protected void collect(BytesWritable key, Writable value) throws IOException {
    ((HiveKey) key).setHashCode(bucket);
    super.collect(key, value);
    numRows += rows - 1;
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort && loads.length > 0) {
      Event report = VertexManagerEvent.create(getReduceOutputName(), Loads.write(loads));
      ((TezContext) MapredContext.get())
          .getTezProcessorContext()
          .sendEvents(Collections.singletonList(report));
    }
    super.closeOp(abort);
  }
}
