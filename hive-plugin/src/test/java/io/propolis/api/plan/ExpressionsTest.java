package io.propolis.api.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.junit.jupiter.api.Test;

class ExpressionsTest {
  private final TestPlans plans = new TestPlans();

  private boolean widens(String from, String to) {
    RelNode scan = plans.scan("t", from);
    return Expressions.isWidening(new Calls(scan).cast(TestPlans.column(0, scan), plans.type(to)));
  }

  @Test
  void aCastWidensIfTheNewTypeHoldsEveryValue() {
    assertThat(widens("tinyint", "smallint")).isTrue();
    assertThat(widens("int", "bigint")).isTrue();
    assertThat(widens("int", "decimal(12,2)")).isTrue();
    assertThat(widens("bigint", "decimal(19,0)")).isTrue();
    assertThat(widens("decimal(5,2)", "decimal(7,3)")).isTrue();
  }

  @Test
  void aCastThatMayWrapRoundOrOverflowDoesNotWiden() {
    assertThat(widens("bigint", "int")).isFalse();
    assertThat(widens("int", "decimal(11,2)")).isFalse();
    assertThat(widens("decimal(5,2)", "decimal(10,1)")).isFalse();
    assertThat(widens("decimal(10,0)", "int")).isFalse();
    assertThat(widens("bigint", "double")).isFalse();
    assertThat(widens("string", "decimal(38,0)")).isFalse();
  }

  @Test
  void containsLooksIntoTheKeysOfAWindow() {
    RelNode scan = plans.scan("t", "int", "int");
    RexNode key = TestPlans.column(1, scan);
    RexNode number = new Calls(scan).ranking("row_number", List.of(key), List.of());

    assertThat(Expressions.contains(number, key::equals)).isTrue();
    assertThat(Expressions.contains(number, TestPlans.column(0, scan)::equals)).isFalse();
  }
}
