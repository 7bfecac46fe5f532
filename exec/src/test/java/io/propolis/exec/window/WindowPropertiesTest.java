package io.propolis.exec.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.propolis.exec.column.Buffer;
import io.propolis.exec.column.Columns;
import io.propolis.exec.column.Lane;
import io.propolis.exec.column.LongLane;
import io.propolis.exec.column.RowBatch;
import io.propolis.exec.shuffle.Chunk;
import io.propolis.exec.testing.Sent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    return LongStream.range(0, Long.getLong("seeds", 100));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void resultsAreThoseOfTheDefinition(long seed) throws HiveException {
    WindowScenario scenario = new WindowScenario(seed);
    long memory = MEMORY[scenario.random.nextInt(MEMORY.length)];
    List<Sent> sent = send(scenario, seed, memory);
    assertThat(send(scenario, seed, memory).equals(sent)).as("a retry sends the same").isTrue();
    sent.sort(Comparator.comparing(Sent::bucket));
    check(scenario, sent);
  }

  static LongStream fewerSeeds() {
    return seeds().filter(seed -> seed % 2 == 0);
  }

  @ParameterizedTest
  @MethodSource("fewerSeeds")
  void rangesGiveTheSame(long seed) throws HiveException {
    WindowScenario scenario = new WindowScenario(seed);
    assumeThat(scenario.windowing.orderKeys).isNotEmpty();
    scenario.cutIntoRanges();
    List<Sent> routed = route(scenario, scenario.rows, seed);
    List<Object[]> reordered = new ArrayList<>(scenario.rows);
    Collections.reverse(reordered.subList(0, reordered.size() / 3));
    Map<Integer, Integer> ranges = rangesOfRows(scenario, routed);
    assertThat(rangesOfRows(scenario, route(scenario, reordered, seed + 1)).equals(ranges))
        .as("a retry that reads in another order routes each row as before")
        .isTrue();

    // Peers are numbered in the order in which they arrive.
    Map<Integer, Integer> arrival = new HashMap<>();
    ranges.keySet().forEach(id -> arrival.put(id, arrival.size()));
    scenario.rows.sort(Comparator.comparing(row -> arrival.get(idOf(row))));
    check(scenario, routed);
  }

  private static List<Sent> route(WindowScenario scenario, List<Object[]> rows, long seed)
      throws HiveException {
    Windowing windowing = scenario.windowing;
    List<Sent> dealt =
        Sent.byThreeTasks(
            scenario.types, rows, new Random(seed), sink -> new Dealer(windowing, 60_000, sink));
    dealt.sort(Comparator.comparing(Sent::bucket));
    List<Sent> routed = new ArrayList<>();
    for (int task = 0; task < windowing.ranges; task++) {
      RangeRouter router = new RangeRouter(windowing, 60_000, Sent.into(routed));
      for (Sent chunk : dealt) {
        if (chunk.bucket() % windowing.ranges == task) {
          router.add(chunk.bucket(), chunk.chunk());
        }
      }
      router.finish();
    }
    routed.sort(Comparator.comparing(Sent::bucket));
    return routed;
  }

  private static Map<Integer, Integer> rangesOfRows(WindowScenario scenario, List<Sent> routed) {
    Map<Integer, Integer> ranges = new LinkedHashMap<>();
    Lane[] lanes = scenario.windowing.columns().newLanes();
    for (Sent sent : routed) {
      Buffer chunk = sent.chunk();
      int count = Chunk.takeTag(chunk) == RangeRouter.NOTICE ? 0 : Chunk.takeRows(chunk, lanes);
      for (int i = 0; i < count; i++) {
        ranges.put((int) ((LongLane) lanes[lanes.length - 1]).values[i], sent.bucket());
      }
    }
    return ranges;
  }

  private void check(WindowScenario scenario, List<Sent> sent) throws HiveException {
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
