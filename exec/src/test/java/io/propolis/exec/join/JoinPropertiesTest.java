package io.propolis.exec.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.LaneSink;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.testing.Batches;
import io.propolis.exec.testing.Sent;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random joins against nested loops, with so little memory that all spills run. */
class JoinPropertiesTest {
  private static final long[] MEMORY = {1, 5_000, 30_000, 1 << 30};
  private static long shuffleSpills;
  private static long broadcastSpills;

  @TempDir Path directory;
  private final Map<List<String>, Integer> actual = new HashMap<>();

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 90));
  }

  private static long memory(JoinScenario scenario) {
    return MEMORY[scenario.random.nextInt(MEMORY.length)];
  }

  private static List<Sent> send(JoinScenario scenario, int side, long memory)
      throws HiveException {
    Joining joining = scenario.joining;
    List<Sent> sent =
        Sent.byThreeTasks(
            joining.sides[side].types,
            scenario.rows.get(side),
            new Random(side),
            sink -> new JoinSender(joining, side, joining.buckets, memory, sink));
    sent.sort(Comparator.comparing(Sent::bucket));
    return sent;
  }

  private JoinTask task(JoinScenario scenario) throws HiveException {
    List<TypeInfo> types = scenario.outputTypes();
    RowBatch output = new RowBatch(types);
    Columns columns = scenario.joining.outputs();
    LaneSink sink =
        (lanes, from, count) -> {
          columns.write(lanes, from, count, output.batch);
          for (int i = 0; i < count; i++) {
            Object[] row = output.get(i);
            actual.merge(
                IntStream.range(0, row.length)
                    .mapToObj(it -> JoinScenario.show(row[it], types.get(it)))
                    .toList(),
                1,
                Integer::sum);
          }
        };
    return new JoinTask(
        scenario.joining,
        scenario.joining.kind,
        scenario.residual(),
        sink,
        memory(scenario),
        directory.toString());
  }

  private void check(JoinScenario scenario) {
    Map<List<String>, Integer> expected = scenario.expected();
    assertThat(actual.size()).as("%s", scenario).isEqualTo(expected.size());
    assertThat(actual.equals(expected)).as("%s", scenario).isTrue();
    assertThat(directory).isEmptyDirectory();
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void shuffledRowsAreThoseOfNestedLoops(long seed) throws HiveException {
    JoinScenario scenario = new JoinScenario(seed);
    int given = scenario.random.nextInt(2);
    long memory = memory(scenario);
    List<Sent> sent = send(scenario, given, memory);
    assertThat(send(scenario, given, memory).equals(sent)).as("a retry sends the same").isTrue();
    ShuffleJoin join =
        new ShuffleJoin(
            task(scenario), given, Sent.source(send(scenario, 1 - given, memory)), null);
    for (Sent chunk : sent) {
      join.add(chunk.bucket(), chunk.chunk());
    }
    join.finish();
    assertThat(directory).isEmptyDirectory();
    join.close();
    shuffleSpills += join.spills();
    check(scenario);
  }

  /** The second task takes the first one's table, if that has fitted. */
  @ParameterizedTest
  @MethodSource("seeds")
  void broadcastRowsAreThoseOfNestedLoops(long seed) throws HiveException {
    JoinScenario scenario = new JoinScenario(seed);
    Joining joining = scenario.joining;
    if (joining.kind == JoinKind.FULL) {
      joining.kind = JoinKind.INNER;
    }
    int streamed =
        joining.kind.tracks(0) ? 0 : joining.kind.tracks(1) ? 1 : scenario.random.nextInt(2);
    joining.sides[streamed].isStreamed = true;
    joining.buckets = 1;
    List<Sent> broadcast = send(scenario, 1 - streamed, memory(scenario));
    List<Object[]> rows = scenario.rows.get(streamed);
    Optional<BroadcastJoin.Table> table = Optional.empty();
    for (int task = 0; task < 2; task++) {
      BroadcastJoin join = new BroadcastJoin(task(scenario));
      if (table.isPresent()) {
        join.use(table.get());
      } else {
        table = join.load(Sent.source(broadcast));
      }
      if (!join.isFutile()) {
        Batches.feed(
            joining.sides[streamed].types,
            rows.subList(task * rows.size() / 2, (task + 1) * rows.size() / 2),
            scenario.random,
            join::add);
      }
      join.finish();
      broadcastSpills += join.close();
    }
    check(scenario);
  }

  @AfterAll
  static void someHaveSpilled() {
    assertThat(shuffleSpills).isPositive();
    assertThat(broadcastSpills).isPositive();
  }
}
