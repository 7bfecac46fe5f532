package io.propolis.cli.measure;

import java.util.List;
import java.util.function.Supplier;

/** What some work returned, and how long it took by the wall clock. */
public record Timed<T>(T value, double seconds) {
  public static <T> Timed<T> of(Supplier<T> work) {
    long start = System.nanoTime();
    T value = work.get();
    return new Timed<>(value, (System.nanoTime() - start) / 1e9);
  }

  public static double medianSeconds(List<? extends Timed<?>> runs) {
    return Figures.median(runs.stream().mapToDouble(Timed::seconds));
  }
}
