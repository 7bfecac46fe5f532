package io.propolis.exec.skew;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.exec.join.JoinKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.tez.dag.api.EdgeManagerPluginContext;
import org.apache.tez.dag.api.UserPayload;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the loads, each pair of rows of a partition meets in just one reducer. */
class ShareTest {
  private record Edge(
      UserPayload getUserPayload,
      int getSourceVertexNumTasks,
      int getDestinationVertexNumTasks,
      String getSourceVertexName,
      String getDestinationVertexName,
      String getVertexGroupName)
      implements EdgeManagerPluginContext {}

  private final Balancing balancing = new Balancing();

  private static long[] even(long load) {
    return LongStream.generate(() -> load).limit(16).toArray();
  }

  private List<Share> balance(long[] left, long[] right) {
    return Share.balance(balancing, new long[][] {left, right}, new int[] {100, 100});
  }

  @Test
  void onlyAHotPartitionOfTheLeftSideOfASemiJoinIsSplit() {
    long[] hot = even(100);
    hot[3] = 1700;
    balancing.kind = JoinKind.SEMI;
    assertThat(balance(even(100), even(10))).hasSize(16);
    assertThat(balance(even(10), hot)).hasSize(16);
    assertThat(balance(hot, even(10))).hasSize(23).filteredOn(it -> it.first == 3).hasSize(8);
    balancing.minLoad = 2000;
    assertThat(balance(hot, even(10))).hasSize(16);
  }

  @Test
  void smallPartitionsAreMergedDownToTheLeastNumberOfTasks() {
    balancing.mergedLoad = 400;
    assertThat(balance(even(50), even(50))).hasSize(4);
    balancing.minTasks = 8;
    assertThat(balance(even(50), even(50))).hasSize(8);
  }

  static LongStream seeds() {
    return LongStream.range(0, 200);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void outputsOfBothInputsMeetOnce(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    int partitions = 2 + random.nextInt(8);
    long[][] loads = new long[2][partitions];
    Arrays.stream(loads)
        .forEach(it -> Arrays.setAll(it, i -> random.nextInt(random.nextInt(4) == 0 ? 5000 : 50)));
    // Each input is a union of two vertices.
    int[][] tasks = {random.ints(2, 0, 5).toArray(), random.ints(2, 0, 5).toArray()};
    balancing.kind = JoinKind.values()[random.nextInt(JoinKind.RIGHT_ANTI.ordinal())];
    balancing.mergedLoad = random.nextBoolean() ? 0 : random.nextInt(1000);
    List<Share> shares =
        Share.balance(
            balancing, loads, Arrays.stream(tasks).mapToInt(it -> it[0] + it[1]).toArray());
    assertThat(shares.size()).isLessThanOrEqualTo(3 * partitions);
    for (int partition = 0; partition < partitions; partition++) {
      List<List<Set<Integer>>> readers = List.of(new ArrayList<>(), new ArrayList<>());
      for (int input = 0; input < 2; input++) {
        for (int vertex = 0; vertex < 2; vertex++) {
          Edge context =
              new Edge(
                  ShareRouting.payload(partitions, shares, input, vertex * tasks[input][0]),
                  tasks[input][vertex],
                  shares.size(),
                  "Map",
                  "Reducer",
                  null);
          readers.get(input).addAll(readersOf(partition, context, shares.size()));
        }
      }
      for (Set<Integer> left : readers.get(0)) {
        for (Set<Integer> right : readers.get(1)) {
          assertThat(
                  left.stream()
                      .filter(right::contains)
                      .filter(it -> shares.get(it).kind.returnsPairs()))
              .hasSize(balancing.kind.returnsPairs() ? 1 : 0);
          for (int side = 0; side < 2; side++) {
            int own = side;
            Set<Integer> other = side == 0 ? right : left;
            // One reducer tells whether a row has a partner, and that meets all of them.
            assertThat(
                    (side == 0 ? left : right)
                        .stream().filter(it -> shares.get(it).kind.tracks(own)))
                .hasSize(balancing.kind.tracks(side) ? 1 : 0)
                .allMatch(other::contains);
          }
        }
      }
    }
  }

  /** Lists for each sender the reducers that get a partition, and checks that Tez's views agree. */
  private static List<Set<Integer>> readersOf(
      int partition, EdgeManagerPluginContext context, int reducers) {
    ShareRouting routing = new ShareRouting(context);
    routing.initialize();
    List<Set<Integer>> readers =
        Stream.<Set<Integer>>generate(HashSet::new)
            .limit(context.getSourceVertexNumTasks())
            .toList();
    for (int reducer = 0; reducer < reducers; reducer++) {
      List<Integer> inputs = new ArrayList<>();
      for (int sender = 0; sender < readers.size(); sender++) {
        var range = routing.routeCompositeDataMovementEventToDestination(sender, reducer);
        var single = routing.routeDataMovementEventToDestination(sender, partition, reducer);
        int offset = range == null ? -1 : partition - range.getSource();
        assertThat(single != null).isEqualTo(offset >= 0 && offset < range.getCount());
        if (single != null) {
          readers.get(sender).add(reducer);
          assertThat(single.getTargetIndices()).containsExactly(range.getTarget() + offset);
          assertThat(routing.routeInputErrorEventToSource(reducer, range.getTarget() + offset))
              .isEqualTo(sender);
        }
        if (range != null) {
          IntStream.of(
                  routing
                      .routeInputSourceTaskFailedEventToDestination(sender, reducer)
                      .getTargetIndices())
              .forEach(inputs::add);
        }
      }
      assertThat(inputs)
          .isEqualTo(
              IntStream.range(0, routing.getNumDestinationTaskPhysicalInputs(reducer))
                  .boxed()
                  .toList());
    }
    return readers;
  }
}
