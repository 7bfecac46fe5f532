package io.propolis.exec.window;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.column.Columns;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.testing.Sent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.IntWritable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random windows against their definition, with so little memory that all spills run. */
class WindowPropertiesTest {
  private static final long[] MEMORY = {1, 60_000, 1 << 30};

  /** The definition takes quadratic time, so a large partition is checked at so many rows. */
  private static final int CHECKED = 60;

  private static long spills;

  @TempDir Path directory;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 150));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void resultsAreThoseOfTheDefinition(long seed) throws HiveException {
    WindowScenario scenario = new WindowScenario(seed);
    long memory = MEMORY[scenario.random.nextInt(MEMORY.length)];
    List<Sent> sent = send(scenario, seed, memory);
    assertThat(send(scenario, seed, memory).equals(sent)).as("a retry sends the same").isTrue();
    sent.sort(Comparator.comparing(Sent::bucket));

    List<Integer> order = new ArrayList<>();
    Map<Integer, List<String>> actual = receive(scenario, sent, order);

    Windowing windowing = scenario.windowing;
    PlainWindow plain = new PlainWindow(scenario);
    for (List<Object[]> partition : plain.cut(plain.sorted, windowing.partitionKeys)) {
      List<Integer> ids = new ArrayList<>();
      for (PlainWindow.Place place : plain.placesIn(partition)) {
        if (windowing.limited == null
            || PlainWindow.rank(windowing.calls.get(0), place).intValue() <= windowing.limit) {
          ids.add(idOf(partition.get(place.row())));
          if (scenario.random.nextInt(partition.size()) < CHECKED) {
            check(scenario, plain, place, actual.get(ids.get(ids.size() - 1)));
          }
        }
      }
      assertThat(Collections.indexOfSubList(order, ids))
          .as("a partition comes in order: %s", scenario)
          .isNotNegative();
    }
    assertThat(order).hasSameSizeAs(actual.keySet());
    assertThat(directory).isEmptyDirectory();
  }

  @AfterAll
  static void someHaveSpilled() {
    assertThat(spills).isPositive();
  }

  private static void check(
      WindowScenario scenario, PlainWindow plain, PlainWindow.Place place, List<String> actual)
      throws HiveException {
    List<String> expected = new ArrayList<>();
    for (int function = 0; function < scenario.references.size(); function++) {
      expected.add(plain.expected(function, place));
    }
    assertThat(actual).as("%s at row %d", scenario, place.row()).isEqualTo(expected);
  }

  private static int idOf(Object[] row) {
    return ((IntWritable) row[row.length - 1]).get();
  }

  private static List<Sent> send(WindowScenario scenario, long seed, long memory)
      throws HiveException {
    return Sent.byThreeTasks(
        scenario.types,
        scenario.rows,
        new Random(seed),
        sink -> new WindowSender(scenario.windowing, memory, sink));
  }

  private Map<Integer, List<String>> receive(
      WindowScenario scenario, List<Sent> sent, List<Integer> order) throws HiveException {
    RowBatch output = new RowBatch(scenario.outputTypes);
    Map<Integer, List<String>> results = new HashMap<>();
    WindowReceiver receiver =
        new WindowReceiver(
            scenario.windowing,
            MEMORY[scenario.random.nextInt(MEMORY.length)],
            directory.toString(),
            (lanes, from, count) -> {
              Columns.of(scenario.outputTypes).write(lanes, from, count, output.batch);
              for (int i = 0; i < count; i++) {
                Object[] row = output.get(i);
                order.add(idOf(row));
                results.put(
                    idOf(row),
                    IntStream.range(0, row.length - 1)
                        .mapToObj(it -> scenario.show(it, row[it]))
                        .toList());
              }
            });
    for (Sent chunk : sent) {
      receiver.add(chunk.bucket(), chunk.chunk());
    }
    receiver.finish();
    spills += receiver.spills();
    return results;
  }
}
