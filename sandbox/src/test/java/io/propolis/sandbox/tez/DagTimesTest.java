package io.propolis.sandbox.tez;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.tez.DagTimes.Vertex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DagTimesTest {
  private static Vertex vertex(List<String> inputs, Long... millis) {
    return new Vertex(inputs, List.of(millis));
  }

  @Test
  void theChainTakesTheSlowestTaskAndTheSlowestInput() {
    DagTimes dag =
        new DagTimes(
            Map.of(
                "much work", vertex(List.of(), 5L, 5L, 5L, 5L),
                "straggler", vertex(List.of(), 1L, 9L),
                "join", vertex(List.of("much work", "straggler"), 30L, 2L)));
    assertThat(dag.chainMillis()).isEqualTo(9 + 30);
    assertThat(dag.workMillis()).isEqualTo(20 + 10 + 32);
  }

  @Test
  void theChainEndsAtTheLastOfSeveralSinks() {
    DagTimes dag =
        new DagTimes(
            Map.of(
                "scan", vertex(List.of(), 4L),
                "short", vertex(List.of("scan"), 1L),
                "long", vertex(List.of("scan"), 7L),
                "apart", vertex(List.of(), 10L)));
    assertThat(dag.chainMillis()).isEqualTo(4 + 7);
  }

  @Test
  void aVertexWithoutTasksPassesOnItsInputsTime() {
    DagTimes dag =
        new DagTimes(
            Map.of(
                "first", vertex(List.of(), 4L),
                "empty", vertex(List.of("first")),
                "last", vertex(List.of("empty"), 2L)));
    assertThat(dag.chainMillis()).isEqualTo(6);
  }

  @Test
  void pathsThatDoubleAtEachLevelAreNotWalkedOneByOne() {
    Map<String, Vertex> vertices = new HashMap<>();
    List<String> inputs = List.of();
    for (int level = 0; level < 100; level++) {
      vertices.put("a" + level, vertex(inputs, 1L));
      vertices.put("b" + level, vertex(inputs, 2L));
      inputs = List.of("a" + level, "b" + level);
    }
    assertThat(new DagTimes(vertices).chainMillis()).isEqualTo(200);
  }
}
