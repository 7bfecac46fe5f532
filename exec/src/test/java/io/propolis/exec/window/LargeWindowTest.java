package io.propolis.exec.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.LongLane;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.sort.SortedRows;
import io.propolis.exec.testing.Call;
import io.propolis.exec.testing.Sent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One partition of many rows, whose results have a closed form. Row {@code i} has the value i. */
class LargeWindowTest {
  private static final int ROWS = 300_000;

  /** A prime that scatters the rows. */
  private static final long STRIDE = 7919;

  @TempDir Path directory;

  private final Windowing windowing = new Windowing();
  private final List<Sent> sent = new ArrayList<>();

  LargeWindowTest() {
    windowing.types.add(TypeInfoFactory.longTypeInfo);
    windowing.orderKeys.add(new SortedRows.Key());
    windowing.outputs = new int[] {0};
  }

  private void add(String name, boolean distinct, long start, long end) throws HiveException {
    WindowCall call = new WindowCall();
    call.aggregate = Call.of(name, distinct, windowing.types, 0).aggregate();
    call.arguments = new int[] {0};
    call.frame.start = start;
    call.frame.end = end;
    windowing.calls.add(call);
  }

  private List<long[]> run(long memory) throws HiveException {
    WindowSender sender = new WindowSender(windowing, 1 << 30, Sent.into(sent));
    VectorizedRowBatch batch = new RowBatch(windowing.types).batch;
    batch.size = 1000;
    for (int from = 0; from < ROWS; from += batch.size) {
      long first = from;
      Arrays.setAll(((LongColumnVector) batch.cols[0]).vector, i -> (first + i) * STRIDE % ROWS);
      sender.add(batch);
    }
    sender.finish();
    List<long[]> rows = new ArrayList<>();
    WindowReceiver receiver =
        new WindowReceiver(
            windowing,
            memory,
            directory.toString(),
            (lanes, from, count) ->
                IntStream.range(from, from + count)
                    .forEach(
                        i ->
                            rows.add(
                                Arrays.stream(lanes)
                                    .mapToLong(it -> ((LongLane) it).values[i])
                                    .toArray())));
    for (Sent chunk : sent) {
      receiver.add(chunk.bucket(), chunk.chunk());
    }
    receiver.finish();
    return rows;
  }

  @ParameterizedTest
  @ValueSource(longs = {200_000, 1 << 30})
  void wideFramesAreRight(long memory) throws HiveException {
    add("sum", false, 0, Frame.UNBOUNDED);
    add("min", false, -140_000, 5);
    add("count", true, -Frame.UNBOUNDED, 0);

    List<long[]> rows = run(memory);

    assertThat(rows).hasSize(ROWS);
    assertThat(
            IntStream.range(0, ROWS)
                .filter(
                    i ->
                        !Arrays.equals(
                            rows.get(i),
                            new long[] {
                              (ROWS - 1L + i) * (ROWS - i) / 2, Math.max(0, i - 140_000), i + 1, i
                            }))
                .findFirst())
        .isEmpty();
  }

  @Test
  void onlyCandidatesAreSent() throws HiveException {
    windowing.limited = Ranking.RANK;
    windowing.limit = 3;

    assertThat(run(1 << 30)).containsExactly(new long[] {0}, new long[] {1}, new long[] {2});
    assertThat(sent).singleElement().satisfies(it -> assertThat(it.bytes()).hasSizeLessThan(20));
  }
}
