package io.propolis.estimate.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.propolis.api.Estimate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DistinctCountsTest {
  private static final int RUNS = 100;
  private static final int RUN_LENGTH = 100;
  private static final int SAMPLED = RUNS * RUN_LENGTH;

  /** Samples evenly spaced runs of a table, given the value in each of its rows. */
  private static DistinctCounts sample(int tableRows, IntUnaryOperator valueOfRow) {
    SamplingDesign design =
        new SamplingDesign(
            Collections.nCopies(RUNS, RUN_LENGTH),
            Collections.nCopies(RUNS, 0),
            tableRows,
            tableRows,
            SAMPLED);
    int[] rows = IntStream.range(0, SAMPLED).toArray();
    int[] hashes =
        IntStream.of(rows)
            .map(
                row ->
                    valueOfRow.applyAsInt(row / RUN_LENGTH * (tableRows / RUNS) + row % RUN_LENGTH))
            .toArray();
    return new DistinctCounts(design, hashes, rows, SAMPLED);
  }

  private static void assertNear(Estimate estimate, double truth) {
    assertThat(estimate.value()).isBetween(0.8 * truth, 1.25 * truth);
    assertThat(truth).isBetween(estimate.low(), estimate.high());
  }

  @Test
  void aWholeTableIsCountedExactly() {
    assertThat(sample(SAMPLED, row -> row % 7000).distinct()).hasToString("7000.0");
  }

  @Test
  void valuesThatAllRepeatAreAllThereAre() {
    assertThat(sample(1_000_000, row -> row % 50).distinct()).hasToString("50.0");
  }

  @Test
  void aKeyHasAValueForEachRow() {
    assertThat(sample(1_000_000, row -> row).distinct().value()).isCloseTo(1_000_000, within(1.0));
  }

  @Test
  void unseenValuesFollowFromThoseSeenOnceAndTwice() {
    List<Integer> tenOfEach =
        new ArrayList<>(IntStream.range(0, 1_000_000).map(row -> row / 10).boxed().toList());
    Collections.shuffle(tenOfEach, new Random(1));

    assertNear(sample(1_000_000, tenOfEach::get).distinct(), 100_000);
  }

  @Test
  void neighboursInASortedFileDoNotPassForRepeats() {
    assertThat(sample(1_000_000, row -> (row + 5) / 10).distinct().value())
        .isBetween(80_000.0, 125_000.0);
  }

  @Test
  void aHotValueShowsItsShare() {
    assertThat(sample(1_000_000, row -> row % 4 == 0 ? -1 : row).mostCommon().value())
        .isBetween(0.2, 0.25);
  }
}
