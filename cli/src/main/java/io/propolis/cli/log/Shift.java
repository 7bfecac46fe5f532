package io.propolis.cli.log;

import static io.propolis.cli.measure.Figures.median;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * How far one time, such as the duration, has moved from a statement's runs before to those after.
 *
 * <p>Each later run is held against the earlier ones whose input was nearest in size. Whether its
 * time follows its input is not known, so anything between the old time and the old time scaled by
 * the input is as expected. Only the distance from that range counts.
 */
final class Shift {
  /** Less than a fifth is not worth acting on. */
  private static final double MIN_LOG_RATIO = Math.log(1.2);

  private static final double MIN_SECONDS = 1;

  /** In standard errors: wide enough for about one false alarm among some thousand statements. */
  private static final double MARGIN = 4.5;

  private static final int NEIGHBOURS = 5;
  private static final double SIMILAR_INPUT = Math.log(1.25);
  private static final int MIN_RUNS_FOR_NOISE = 4;

  /** Turns a median absolute deviation into a standard deviation. */
  private static final double DEVIATION = 1.4826;

  /** The shortest time that the log tells from none. */
  private static final double TICK = 0.01;

  /**
   * What the other statements of the log show.
   *
   * @param noise the usual standard deviation of the logarithm of a time
   * @param drift the logarithm of how much longer the unchanged statements now take
   */
  record Climate(double noise, double drift) {}

  /** A run's time, the range expected of it, and the number of runs that the range rests on. */
  private record Point(double seconds, double low, double high, int basis) {
    double nearestExpected(double drift) {
      double from = low * Math.exp(Math.min(0, drift));
      return Math.max(from, Math.min(high * Math.exp(Math.max(0, drift)), seconds));
    }

    double logRatio(double drift) {
      return Math.log(seconds / nearestExpected(drift));
    }
  }

  private final List<Point> points;

  /** The statement's own noise; NaN if it has too few runs to tell. */
  final double noise;

  private Shift(List<Measure> before, List<Measure> after, ToDoubleFunction<Measure> time) {
    points = after.stream().map(run -> pointOf(run, before, time)).toList();
    List<Point> usual = new ArrayList<>();
    for (int i = 0; before.size() >= MIN_RUNS_FOR_NOISE && i < before.size(); i++) {
      List<Measure> others = new ArrayList<>(before);
      usual.add(pointOf(others.remove(i), others, time));
    }
    noise = larger(spread(usual), spread(points));
  }

  /** Empty unless both sides have the figure. */
  static Optional<Shift> of(
      List<Measure> before, List<Measure> after, ToDoubleFunction<Measure> figure) {
    List<Measure> known = having(before, figure);
    List<Measure> now = having(after, figure);
    return known.isEmpty() || now.isEmpty()
        ? Optional.empty()
        : Optional.of(new Shift(known, now, run -> Math.max(TICK, figure.applyAsDouble(run))));
  }

  private static List<Measure> having(List<Measure> runs, ToDoubleFunction<Measure> figure) {
    return runs.stream().filter(run -> Double.isFinite(figure.applyAsDouble(run))).toList();
  }

  private static Point pointOf(Measure run, List<Measure> earlier, ToDoubleFunction<Measure> time) {
    ToDoubleFunction<Measure> distance = it -> Math.abs(Math.log(growth(it, run)));
    double[] distances = earlier.stream().mapToDouble(distance).sorted().toArray();
    double reach = distances[Math.min(NEIGHBOURS, distances.length) - 1] + SIMILAR_INPUT;
    List<Measure> near =
        earlier.stream().filter(it -> distance.applyAsDouble(it) <= reach).toList();
    double same = median(near.stream().mapToDouble(time));
    double scaled =
        median(near.stream().mapToDouble(it -> time.applyAsDouble(it) * growth(it, run)));
    return new Point(
        time.applyAsDouble(run), Math.min(same, scaled), Math.max(same, scaled), near.size());
  }

  private static double growth(Measure from, Measure to) {
    return from.input() > 0 && to.input() > 0 ? (double) to.input() / from.input() : 1;
  }

  private static double spread(List<Point> runs) {
    if (runs.size() < MIN_RUNS_FOR_NOISE) {
      return Double.NaN;
    }
    double middle = median(runs.stream().mapToDouble(run -> run.logRatio(0)));
    return DEVIATION * median(runs.stream().mapToDouble(run -> Math.abs(run.logRatio(0) - middle)));
  }

  private static double larger(double one, double other) {
    return Double.isNaN(one) || other > one ? other : one;
  }

  /** The logarithm of how much longer than expected the typical run takes. */
  double logRatio(double drift) {
    return median(points.stream().mapToDouble(run -> run.logRatio(drift)));
  }

  /** The seconds that a run saves, or below 0 loses. 0 if noise could explain them. */
  double saving(Climate climate) {
    double logRatio = logRatio(climate.drift());
    double basis = median(points.stream().mapToDouble(Point::basis));
    double error = larger(noise, climate.noise()) * Math.sqrt(1.0 / points.size() + 1 / basis);
    double expected =
        median(points.stream().mapToDouble(it -> it.nearestExpected(climate.drift())));
    double saving = expected * (1 - Math.exp(logRatio));
    return Math.abs(logRatio) > Math.max(MIN_LOG_RATIO, MARGIN * error)
            && Math.abs(saving) >= MIN_SECONDS
        ? saving
        : 0;
  }
}
