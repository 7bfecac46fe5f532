package io.propolis.exec.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.testing.Sent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only many rows show: hashes collide, one key outgrows memory, and work stays linear. */
class LargeJoinTest {
  private static final long NULL = Long.MIN_VALUE;

  @TempDir Path directory;
  private final Joining joining = new Joining();
  private long returned;
  private long batches;
  private long tested;

  /** The pairs whose left row has twice the number of the right. */
  private long doubled;

  LargeJoinTest() {
    joining.nullSafe = new boolean[1];
    for (Joining.Side side : joining.sides) {
      side.types.addAll(List.of(TypeInfoFactory.longTypeInfo, TypeInfoFactory.longTypeInfo));
      side.outputs = new int[] {1};
    }
  }

  private List<Sent> send(int side, int rows, LongUnaryOperator keyOfRow) throws HiveException {
    List<Sent> sent = new ArrayList<>();
    JoinSender sender = new JoinSender(joining, side, joining.buckets, 1 << 24, Sent.into(sent));
    VectorizedRowBatch batch = new RowBatch(joining.sides[side].types).batch;
    LongColumnVector keys = (LongColumnVector) batch.cols[0];
    keys.noNulls = false;
    for (int from = 0; from < rows; from += Lane.BATCH) {
      batch.size = Math.min(Lane.BATCH, rows - from);
      for (int i = 0; i < batch.size; i++) {
        keys.vector[i] = keyOfRow.applyAsLong(from + i);
        keys.isNull[i] = keys.vector[i] == NULL;
        ((LongColumnVector) batch.cols[1]).vector[i] = from + i;
      }
      sender.add(batch);
    }
    sender.finish();
    sent.sort(Comparator.comparing(Sent::bucket));
    return sent;
  }

  private ShuffleJoin start(List<Sent> right, Residual residual, long memory) {
    LaneSink sink =
        (lanes, from, count) -> {
          returned += count;
          batches++;
          for (int i = from; i < from + count; i++) {
            doubled +=
                ((LongLane) lanes[0]).values[i] == 2 * ((LongLane) lanes[1]).values[i] ? 1 : 0;
          }
        };
    return new ShuffleJoin(
        new JoinTask(joining, joining.kind, residual, sink, memory, directory.toString()),
        0,
        Sent.source(right),
        null);
  }

  /** Counts the spills. */
  private long join(List<Sent> left, List<Sent> right, Residual residual, long memory)
      throws HiveException {
    ShuffleJoin join = start(right, residual, memory);
    try {
      for (Sent chunk : left) {
        join.add(chunk.bucket(), chunk.chunk());
      }
      join.finish();
    } catch (HiveException e) {
      join.close();
      throw e;
    }
    assertThat(directory).isEmptyDirectory();
    join.close();
    return join.spills();
  }

  /** Among half a million keys, dozens of pairs share the half of a hash that the table keeps. */
  @ParameterizedTest
  @ValueSource(longs = {1 << 18, 1 << 28})
  void eachKeyFindsOnlyItself(long memory) throws HiveException {
    int rows = 1 << 19;
    join(send(0, rows, row -> row * 1000), send(1, rows, row -> row * 2000), null, memory);
    assertThat(returned).isEqualTo(rows / 2).isEqualTo(doubled);
    assertThat(batches).as("batches are full").isEqualTo(returned / Lane.BATCH);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void onlyTheSmallerSideIsHeld(int large) throws HiveException {
    joining.kind = JoinKind.FULL;
    List<Sent> left = send(0, large == 0 ? 300_000 : 100, row -> row % 200);
    List<Sent> right = send(1, large == 1 ? 300_000 : 100, row -> row % 200);
    assertThat(join(left, right, null, 1 << 18)).isZero();
    assertThat(returned).isEqualTo(300_000);
  }

  @ParameterizedTest
  @EnumSource(names = {"SEMI", "ANTI"})
  void oneKeyThatFitsOnNeitherSideIsJoinedInBlocks(JoinKind kind) throws HiveException {
    joining.kind = kind;
    assertThat(join(send(0, 50_000, row -> 7), send(1, 60_000, row -> 7), null, 1 << 18))
        .isPositive();
    assertThat(returned).isEqualTo(kind == JoinKind.SEMI ? 50_000 : 0);
  }

  @ParameterizedTest
  @CsvSource({"20000, 50000", "50000, 20000"})
  void semiJoinStopsAtTheFirstPartner(int left, int right) throws HiveException {
    joining.kind = JoinKind.SEMI;
    Residual always =
        (pairs, count, holds) -> {
          tested += count;
          Arrays.fill(holds, 0, count, true);
        };
    join(send(0, left, row -> 7), send(1, right, row -> 7), always, 1 << 28);
    assertThat(returned).isEqualTo(left);
    assertThat(tested).isLessThan(2L * left);
  }

  @Test
  void rowsWithNullKeysAreSpreadOrDropped() throws HiveException {
    joining.kind = JoinKind.LEFT;
    joining.buckets = 16;
    assertThat(send(0, 10_000, row -> NULL))
        .extracting(Sent::bucket)
        .hasSize(16)
        .doesNotHaveDuplicates();
    assertThat(send(1, 10_000, row -> NULL)).isEmpty();
  }

  @Test
  void failureLeavesNoFiles() {
    Residual failing =
        (pairs, count, holds) -> {
          throw new HiveException("bad value");
        };
    assertThatThrownBy(
            () -> join(send(0, 50_000, row -> row), send(1, 50_000, row -> row), failing, 1 << 16))
        .hasMessage("bad value");
    assertThat(directory).isEmptyDirectory();
  }
}
