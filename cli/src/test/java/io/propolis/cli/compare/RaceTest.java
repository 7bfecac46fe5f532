package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import io.propolis.cli.compare.Race.Runs;
import io.propolis.cli.measure.Timed;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaceTest {
  private final Race race =
      new Race(
          mock(HiveSession.class),
          "select 1",
          true,
          Side.ON,
          new Explain("plan\nPROPOLIS:\n  fired: A\n  fired: B\n  repaired: R"));

  /** The seconds off, on, without A, without B, with the repairs alone, and without R. */
  @ParameterizedTest
  @CsvSource({
    "2 2, 6 6, 6 6, 2 3, 2 2, 6 6,          ONE_REWRITE B",
    "2 2, 6 6, 6 6, 2 3, 2 2, 2 2,          ONE_REWRITE B",
    "2 2, 6 6, 7 7, 6 6, 6 6, 2 2,          REPAIR R",
    "2 2, 6 6, 5 5, 5 5, 2 2, 6 6,          ALL_REWRITES",
    "2 2, 6 6, 1 7, 6 6, 6 6, Infinity,     UNKNOWN",
    "2 2, 1 9 9, 2 2, 2 2, 2 2, 2 2,        none",
    "0.1, 0.5, 0.1, 0.1, 0.1, 0.1,          none",
    "90 90, 99 99, 90, 90, 90, 90,          none",
  })
  void blamesOnlyWhatEveryRunIsFasterWithout(
      String off, String on, String noA, String noB, String repairs, String noR, String expected) {
    List<Side> sides = new ArrayList<>(List.of(Side.STOCK, Side.ON));
    sides.addAll(race.suspects().keySet());
    List<String> seconds = List.of(off, on, noA, noB, repairs, noR);
    Map<Side, List<Timed<Rows>>> runs = new HashMap<>();
    for (int i = 0; i < sides.size(); i++) {
      runs.put(
          sides.get(i),
          Stream.of(seconds.get(i).split(" "))
              .map(it -> new Timed<>(Rows.NONE, Double.parseDouble(it)))
              .toList());
    }

    Timing.Loss loss = race.explained(new Runs(runs)).loss();

    assertThat(loss == null ? "none" : (loss.cause() + " " + loss.rule()).strip())
        .isEqualTo(expected);
  }
}
