package io.propolis.exec.repair;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FrameTotalTest {
  /** Their sums are the same in any order. Zero stands for NULL. */
  private static final double[] VALUES = {
    0, 0, 0, 1, 2, 3, 5, 8, -4, Double.NaN, Double.POSITIVE_INFINITY
  };

  @Test
  void givesTheTotalOfEachFrameAlone() {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      int choices = 3 + random.nextInt(VALUES.length - 2);
      double[] rows =
          DoubleStream.generate(() -> VALUES[random.nextInt(choices)])
              .limit(random.nextInt(150))
              .toArray();
      int start = random.nextInt(60) - 40;
      check(rows, start, start + random.nextInt(40));
    }
  }

  private static void check(double[] rows, int start, int end) {
    FrameTotal total = new FrameTotal();
    for (int row = 0; row < rows.length; row++) {
      int after = Math.min(rows.length, row + end + 1);
      while (total.added() < after) {
        double value = rows[(int) total.added()];
        total.add(value != 0, value);
      }
      total.startAt(row + start);
      double[] frame =
          IntStream.range(Math.max(0, row + start), after)
              .mapToDouble(i -> rows[i])
              .filter(it -> it != 0)
              .toArray();
      assertThat(total.count()).isEqualTo(frame.length);
      assertThat(Double.compare(total.sum(), DoubleStream.of(frame).sum())).isZero();
    }
  }
}
