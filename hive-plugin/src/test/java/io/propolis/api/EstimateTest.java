package io.propolis.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class EstimateTest {
  private final Estimate rough = Estimate.between(10, 100, 1000);

  @Test
  void numbersThatErrTogetherHaveANarrowRatio() {
    Estimate ratio = rough.map(n -> n / 2).per(rough);

    assertThat(List.of(ratio.low(), ratio.value(), ratio.high())).containsOnly(0.5);
  }

  @Test
  void rowsAndDistinctCountsErrApart() {
    Estimate perGroup = rough.per(Estimate.distinctBetween(2, 10, 20));

    assertThat(List.of(perGroup.low(), perGroup.value(), perGroup.high()))
        .containsExactly(1.0, 10.0, 100.0);
  }

  @Test
  void aBoundMustHoldAcrossTheRange() {
    assertThat(rough.atLeast(10, "few").holds()).isTrue();
    assertThat(rough.atLeast(50, "few").reason())
        .isEqualTo("the estimates are too rough to rule out that few");
    assertThat(rough.atLeast(500, "few").reason()).isEqualTo("few");
    assertThat(rough.atMost(1000, "many").holds()).isTrue();
    assertThat(rough.atMost(500, "many").holds()).isFalse();
  }

  @Test
  void aGuessSpreadsAndKeepsTheNameOfWhatIsLacking() {
    Estimate sum = rough.plus(Estimate.guess(1)).plus(Estimate.guess(1, "db.t.k"));

    assertThat(sum.isReal()).isFalse();
    assertThat(sum.atLeast(0, "few").reason())
        .isEqualTo("statistics are missing or guessed for db.t.k");
  }

  @Test
  void anUndefinedResultIsAGuess() {
    assertThat(Estimate.real(0).map(n -> n / n).isReal()).isFalse();
    assertThat(Estimate.real(5).per(Estimate.real(0)).value()).isEqualTo(5);
  }
}
