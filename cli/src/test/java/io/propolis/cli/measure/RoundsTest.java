package io.propolis.cli.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RoundsTest {
  private final Rounds rounds = new Rounds();
  private final List<String> turns = new ArrayList<>();

  /** Every run takes ten seconds, and returns its position among all the turns. */
  private Map<String, List<Timed<Integer>>> race() {
    return rounds.race(
        List.of("a", "b"),
        rival -> {
          turns.add(rival);
          return new Timed<>(turns.size(), 10);
        });
  }

  @Test
  void alternatesAndDropsTheWarmUp() {
    assertThat(race().get("a")).extracting(Timed::value).containsExactly(4, 5, 8);
    assertThat(String.join("", turns)).isEqualTo("abbaabba");
  }

  @Test
  void singleRoundsAlternateFromQueryToQuery() {
    rounds.setWarmUps(0);
    rounds.setRuns(1);
    race();
    race();
    assertThat(String.join("", turns)).isEqualTo("abba");
  }

  @Test
  void aWarmUpThatUsesUpTheTimeCountsAsTheRun() {
    rounds.setLimitSeconds(5);
    assertThat(race().get("b")).extracting(Timed::value).containsExactly(2);
  }

  @Test
  void theTimeLimitEndsLaterRounds() {
    rounds.setLimitSeconds(15);
    assertThat(race().get("b")).extracting(Timed::value).containsExactly(3);
  }

  @Test
  void aQuickRivalGoesOnWhenASlowOneHasUsedUpItsTime() {
    rounds.setLimitSeconds(5);
    var runs = rounds.race(List.of(1, 10), seconds -> new Timed<>(seconds, seconds));
    assertThat(runs.get(1)).hasSize(3);
    assertThat(runs.get(10)).hasSize(1);
  }

  @Test
  void refusesZeroRuns() {
    assertThatThrownBy(() -> rounds.setRuns(0)).hasMessage("--runs must be at least 1, not 0");
  }
}
