package io.propolis.exec.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.testing.Call;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only many rows show: the partial aggregation adapts, and hashes collide. */
class LargeGroupingTest {
  private static final int ROWS = 1 << 21;

  @TempDir Path directory;

  private long rowsSent;
  private long groups;
  private long counted;

  private void count(LongUnaryOperator keyOfRow, long memory) throws HiveException {
    Grouping grouping = new Grouping();
    grouping.keyTypes.add(TypeInfoFactory.longTypeInfo);
    grouping.routeKeys = new int[] {0};
    grouping.aggregates.add(Call.of("count", false, List.of()).aggregate());
    grouping.arguments.add(new int[0]);
    Receiver receiver =
        new Receiver(
            grouping,
            memory,
            directory.toString(),
            (lanes, from, count) -> {
              groups += count;
              counted += Arrays.stream(((LongLane) lanes[1]).values, from, from + count).sum();
            });
    Sender sender =
        new Sender(
            grouping,
            memory,
            (bucket, chunk, rows) -> {
              rowsSent += rows;
              receiver.add(bucket, chunk);
            });
    VectorizedRowBatch batch = new RowBatch(grouping.keyTypes).batch;
    batch.size = Lane.BATCH;
    for (long row = 0; row < ROWS; row += Lane.BATCH) {
      long first = row;
      Arrays.setAll(
          ((LongColumnVector) batch.cols[0]).vector, i -> keyOfRow.applyAsLong(first + i));
      sender.add(batch);
    }
    sender.finish();
    receiver.finish();
    assertThat(counted).isEqualTo(ROWS);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void groupsThatFitAreSentOnce() throws HiveException {
    Random random = new Random(1);
    count(row -> random.nextInt(100_000), 16 << 20);
    assertThat(rowsSent).isEqualTo(groups).isEqualTo(100_000);
  }

  /** Among two million keys, hundreds of pairs share the half of a hash that the table keeps. */
  @ParameterizedTest
  @ValueSource(longs = {1 << 20, 1 << 28})
  void uniqueKeysStayApart(long memory) throws HiveException {
    count(row -> row, memory);
    assertThat(groups).isEqualTo(ROWS);
  }

  @Test
  void aggregationResumesWhenKeysBeginToRepeat() throws HiveException {
    count(row -> row < 100_000 ? row : 0, 16 << 20);
    assertThat(groups).isEqualTo(100_000);
    assertThat(rowsSent).isBetween(100_001L, ROWS / 3L);
  }
}
