package io.propolis.cli.measure;

import io.propolis.sandbox.io.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine.Option;

/**
 * Times rivals fairly. They take turns, and every round reverses the order of the one before, so
 * that a warming JVM or a busy machine favours none.
 */
public final class Rounds {
  private int runs = 3;
  private int warmUps = 1;
  private double limitSeconds = Double.POSITIVE_INFINITY;
  private boolean reversed;

  @Option(names = "--runs", paramLabel = "N", description = "Timed rounds a query. Default: 3.")
  public void setRuns(int runs) {
    this.runs = atLeast(1, runs, "--runs");
  }

  @Option(
      names = "--warm-up",
      paramLabel = "N",
      description = "Untimed rounds before them. Default: 1.")
  public void setWarmUps(int warmUps) {
    this.warmUps = atLeast(0, warmUps, "--warm-up");
  }

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description =
          "A side that has spent this long on a query sits out its later rounds. If that leaves"
              + " only a warm-up run, it counts as the timed one.")
  public void setLimitSeconds(int seconds) {
    this.limitSeconds = atLeast(0, seconds, "--time-limit");
  }

  /** One timed run a side, and nothing else. */
  public static Rounds once() {
    Rounds once = new Rounds();
    once.warmUps = 0;
    once.runs = 1;
    return once;
  }

  /** The same, with more timed rounds if need be. */
  public Rounds withAtLeast(int minRuns) {
    Rounds more = new Rounds();
    more.runs = Math.max(runs, minRuns);
    more.warmUps = warmUps;
    more.limitSeconds = limitSeconds;
    return more;
  }

  private static int atLeast(int least, int value, String option) {
    if (value < least) {
      throw new InputException(option + " must be at least " + least + ", not " + value);
    }
    return value;
  }

  /** Gives each rival's timed runs, at least one, with the rivals in the order given. */
  public <R, T> Map<R, List<Timed<T>>> race(List<R> rivals, Function<R, Timed<T>> run) {
    Map<R, List<Timed<T>>> results = new LinkedHashMap<>();
    rivals.forEach(rival -> results.put(rival, new ArrayList<>()));
    Map<R, Double> spent = new HashMap<>();
    for (int round = 0; round < warmUps + runs; round++) {
      for (Map.Entry<R, List<Timed<T>>> turn : nextOrder(results)) {
        if (spent.getOrDefault(turn.getKey(), 0.0) <= limitSeconds) {
          if (round <= warmUps) {
            turn.getValue().clear();
          }
          Timed<T> timed = run.apply(turn.getKey());
          turn.getValue().add(timed);
          spent.merge(turn.getKey(), timed.seconds(), Double::sum);
        }
      }
    }
    return results;
  }

  private <R, V> List<Map.Entry<R, V>> nextOrder(Map<R, V> rivals) {
    List<Map.Entry<R, V>> order = new ArrayList<>(rivals.entrySet());
    if (reversed) {
      Collections.reverse(order);
    }
    reversed = !reversed;
    return order;
  }
}
