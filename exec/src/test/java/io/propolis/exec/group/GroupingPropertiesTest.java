package io.propolis.exec.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.testing.Call;
import io.propolis.exec.testing.Sent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random groupings against Hive's row-mode evaluators, with so little memory that all spills run.
 */
class GroupingPropertiesTest {
  private static final long[] MEMORY = {1, 20_000, 1 << 30};

  private static long spills;

  @TempDir Path directory;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 80));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void groupsAreThoseOfAPlainMap(long seed) throws HiveException {
    Scenario scenario = new Scenario(seed);
    long sendersMemory = MEMORY[scenario.random.nextInt(MEMORY.length)];
    List<Sent> sent = send(scenario, seed, sendersMemory);
    assertThat(send(scenario, seed, sendersMemory).equals(sent))
        .as("a retry sends the same")
        .isTrue();
    sent.sort(Comparator.comparing(Sent::bucket));

    Map<List<String>, List<String>> actual = receive(scenario, sent);

    Map<List<String>, List<String>> expected = scenario.expected();
    assertThat(actual.size()).as("%s", scenario).isEqualTo(expected.size());
    expected.forEach(
        (keys, values) ->
            assertThat(actual.get(keys)).as("%s at %s", scenario, keys).isEqualTo(values));
    assertThat(directory).isEmptyDirectory();
  }

  @AfterAll
  static void someHaveSpilled() {
    assertThat(spills).isPositive();
  }

  private static List<Sent> send(Scenario scenario, long seed, long memory) throws HiveException {
    return Sent.byThreeTasks(
        scenario.types,
        scenario.rows,
        new Random(seed),
        sink -> new Sender(scenario.grouping, memory, sink));
  }

  private Map<List<String>, List<String>> receive(Scenario scenario, List<Sent> sent)
      throws HiveException {
    Grouping grouping = scenario.grouping;
    List<TypeInfo> types = new ArrayList<>(grouping.keyTypes);
    grouping.aggregates.forEach(aggregate -> types.add(aggregate.resultType));
    RowBatch output = new RowBatch(types);
    Map<List<String>, List<String>> results = new HashMap<>();
    List<List<String>> routes = new ArrayList<>();
    Receiver receiver =
        new Receiver(
            grouping,
            MEMORY[1 + scenario.random.nextInt(2)],
            directory.toString(),
            (lanes, from, count) -> {
              Columns.of(types).write(lanes, from, count, output.batch);
              for (int i = 0; i < count; i++) {
                Object[] row = output.get(i);
                List<String> keys = scenario.showKeys(row);
                List<String> values = new ArrayList<>();
                for (Call call : scenario.calls) {
                  int column = keys.size() + values.size();
                  values.add(call.shown(row[column], RowBatch.inspectorOf(types.get(column))));
                }
                assertThat(results.put(keys, values)).as("a group comes once").isNull();
                List<String> route = keys.subList(0, grouping.routeKeys.length);
                if (routes.isEmpty() || !routes.get(routes.size() - 1).equals(route)) {
                  routes.add(route);
                }
              }
            });
    for (Sent chunk : sent) {
      receiver.add(chunk.bucket(), chunk.chunk());
    }
    receiver.finish();
    spills += receiver.spills();
    assertThat(new HashSet<>(routes)).as("groups of one route come together").hasSameSizeAs(routes);
    return results;
  }
}
