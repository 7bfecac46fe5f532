package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A physical rule has the switches, shadow mode, report and fallback of a pass. */
class PhysicalRulesTest extends Sales {
  private boolean choseRowMode() {
    return hive.execute("EXPLAIN VECTORIZATION " + QUERY).lines().stream()
        .anyMatch(line -> line.contains("Propolis chose row mode"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"FilterInRowMode", " filterinrowmode, "})
  void actsOnceItIsNamed(String name) {
    assertThat(choseRowMode()).isFalse();
    only(name);

    assertThat(choseRowMode()).isTrue();
    assertThat(hive.explainCbo(QUERY).fired()).containsExactly("FilterInRowMode");
    assertThat(rows(QUERY)).isEqualTo(ROWS);
  }

  @Test
  void actsWithoutCbo() {
    only("FilterInRowMode");
    hive.set("hive.cbo.enable", "false");

    assertThat(choseRowMode()).isTrue();
  }

  @Test
  void shadowModeReportsAndChangesNothing() {
    only("FilterInRowMode");
    hive.set("propolis.mode", "shadow");

    assertThat(choseRowMode()).isFalse();
    assertThat(hive.explainCbo(QUERY).wouldAct()).containsExactly("FilterInRowMode");
  }

  @ParameterizedTest
  @CsvSource({"ThrowWhileMatching, cannot match", "ThrowHalfWay, cannot finish"})
  void failureLeavesHivesOwnPlan(String rule, String cause) {
    only(rule);

    assertThat(hive.explainCbo(QUERY).warnings()).singleElement().asString().contains(rule, cause);
    assertThat(choseRowMode()).isFalse();
    assertThat(rows(QUERY)).isEqualTo(ROWS);

    hive.set("propolis.strict", "true");
    assertThatThrownBy(() -> hive.execute(QUERY)).hasMessageContaining(cause);
  }

  @Test
  void vertexThatFailsIsRunAgainWithoutTheRule() {
    only("BreakFilter");

    assertThat(rows(QUERY)).isEqualTo(ROWS);

    hive.set("propolis.strict", "true");
    assertThatThrownBy(() -> hive.execute(QUERY)).hasMessageContaining("Vertex failed");
  }
}
