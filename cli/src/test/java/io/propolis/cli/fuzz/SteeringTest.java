package io.propolis.cli.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.fuzz.generate.Dice;
import io.propolis.cli.fuzz.generate.Shape;
import java.util.List;
import org.junit.jupiter.api.Test;

class SteeringTest {
  private final Dice dice = new Dice(1);
  private final Steering steering =
      new Steering(dice, List.of(Shape.values()), List.of("Common", "Rare", "Silent"));

  @Test
  void findsTheOneShapeThatReachesARareRule() {
    for (int plans = 0; plans < 1000; plans++) {
      Shape shape = steering.nextShape();
      List<String> acting = List.of(shape == Shape.RANGE_JOIN ? "Rare" : "Common");
      steering.planned(shape, acting);
      steering.executed(acting);
    }

    // Even choice among the shapes would give about 33.
    assertThat(steering.executions().get("Rare")).isGreaterThan(200);
    assertThat(steering.neverExecuted()).containsExactly("Silent");
  }

  @Test
  void aPlanThatNoTestedRuleChangedIsNotExecuted() {
    assertThat(steering.isWorthExecuting(List.of())).isFalse();
    assertThat(steering.isWorthExecuting(List.of("Untested"))).isFalse();
    assertThat(steering.isWorthExecuting(List.of("Rare"))).isTrue();
  }
}
