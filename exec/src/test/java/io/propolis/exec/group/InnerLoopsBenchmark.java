package io.propolis.exec.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.accumulate.Accumulator;
import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.Lanes;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.shuffle.Partitioner;
import io.propolis.exec.testing.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Nanoseconds a row of each inner loop. It is run by name, and is no part of the build's tests. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(InnerLoopsBenchmark.ROWS)
@Warmup(iterations = 2, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "-XX:TieredStopAtLevel=4")
public class InnerLoopsBenchmark {
  static final int ROWS = 1 << 16;

  @Param({"bigint", "decimal(15,2)", "string"})
  public String type;

  private final List<VectorizedRowBatch> batches = new ArrayList<>();
  private final List<Lane[]> lanes = new ArrayList<>();
  private final List<byte[]> chunks = new ArrayList<>();
  private final int[] groups = new Random(1).ints(Lane.BATCH, 0, Lane.BATCH).toArray();
  private Columns columns;
  private Lane[] all;
  private GroupTable table;
  private Accumulator accumulator;

  @Test
  void run() throws RunnerException {
    assertThat(new Runner(new OptionsBuilder().include(getClass().getName()).build()).run())
        .isNotEmpty();
  }

  @Setup
  public void generate() throws HiveException {
    List<TypeInfo> types = List.of(TypeInfoUtils.getTypeInfoFromTypeString(type));
    ObjectInspector longs = PrimitiveObjectInspectorFactory.javaLongObjectInspector;
    ObjectInspector wanted = RowBatch.inspectorOf(types.get(0));
    ObjectInspectorConverters.Converter converter =
        ObjectInspectorConverters.getConverter(longs, wanted);
    columns = Columns.of(types);
    all = columns.newLanes();
    Random random = new Random(1);
    while (all[0].size < ROWS) {
      RowBatch rows = new RowBatch(types);
      for (; rows.batch.size < Lane.BATCH; rows.batch.size++) {
        long value = random.nextInt(ROWS / 4) * (type.equals("string") ? 0x1234567890ABL : 1);
        rows.set(0, converter.convert(value), wanted);
      }
      Lane[] read = columns.newLanes();
      columns.read(rows.batch, 0, 0, read);
      Lanes.append(read, 0, Lane.BATCH, all);
      batches.add(rows.batch);
      lanes.add(read);
    }
    new Partitioner(
            64, 0, (bucket, chunk, rows) -> chunks.add(Arrays.copyOf(chunk.data, chunk.limit)))
        .write(0, all, ROWS, all);
    table = new GroupTable(columns.newLanes());
    accumulator =
        Call.of(type.equals("string") ? "max" : "sum", false, types, 0)
            .aggregate()
            .newAccumulator();
    accumulator.extend(Lane.BATCH);
  }

  @Benchmark
  public void readVectors() {
    batches.forEach(batch -> columns.read(batch, 0, 0, lanes.get(0)));
  }

  @Benchmark
  public void writeVectors() {
    lanes.forEach(rows -> columns.write(rows, 0, Lane.BATCH, batches.get(0)));
  }

  @Benchmark
  public void findGroups() {
    table.clear();
    lanes.forEach(rows -> table.assign(rows, Lane.BATCH));
  }

  @Benchmark
  public void accumulate() throws HiveException {
    for (Lane[] rows : lanes) {
      accumulator.add(rows, groups, Lane.BATCH);
    }
  }

  @Benchmark
  public void partitionAndEncode() throws HiveException {
    new Partitioner(64, 0, (bucket, chunk, rows) -> groups[0] = rows - 1).write(0, all, ROWS, all);
  }

  @Benchmark
  public void decode() {
    for (byte[] bytes : chunks) {
      Buffer chunk = new Buffer().wrap(bytes, 0, bytes.length);
      Chunk.takeTag(chunk);
      Chunk.takeRows(chunk, lanes.get(0));
    }
  }
}
