package io.propolis.hive.statement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FallbacksTest {
  @Test
  void addsUpAStatementsFailuresAndForgetsTheLongestUnseen() {
    Fallbacks fallbacks = new Fallbacks();
    fallbacks.add("nightly", List.of("A"));
    for (int i = 1; i < Fallbacks.MAX_STATEMENTS; i++) {
      fallbacks.add("once " + i, List.of("A"));
    }
    fallbacks.add("nightly", List.of("B"));
    fallbacks.add("one more", List.of("A"));

    assertThat(fallbacks.of(() -> "nightly")).containsExactly("A", "B");
    assertThat(fallbacks.of(() -> "once 1")).isEmpty();
    assertThat(fallbacks.of(() -> "once 2")).containsExactly("A");
  }
}
