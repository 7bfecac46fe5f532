package io.propolis.cli.log;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import io.propolis.cli.log.History.Period;
import io.propolis.cli.log.Measure.Plan;
import io.propolis.cli.log.Run.Mode;
import io.propolis.cli.log.Shift.Climate;
import io.propolis.cli.measure.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/**
 * Compares each statement's runs with Propolis to its runs in shadow mode or, if the log has none,
 * in mode {@code repairs}. The statements whose plan has not changed show how far the cluster
 * itself has become faster or slower.
 */
final class BeforeAndAfter {
  /** Taken for the noise until enough statements have run often enough to show theirs. */
  private static final double USUAL_NOISE = 0.2;

  private static final int MIN_STATEMENTS = 10;

  /** Fewer slow runs may have waited in a queue, so their tasks must have taken longer too. */
  private static final int MIN_RUNS = 3;

  /** The runs of a statement on one plan, and those that they are held against. */
  private record Pair(
      History statement,
      Mode mode,
      List<Measure> before,
      List<Measure> after,
      long runs,
      boolean isChanged,
      Optional<Shift> duration,
      Optional<Shift> tasks) {}

  /** By the seconds saved, the greatest saving first. */
  final List<Change> changes = new ArrayList<>();

  /** How many times as long the unchanged statements take in the latest mode; 1 if not known. */
  final double drift;

  private final double idleSampling;

  BeforeAndAfter(Statements statements) {
    idleSampling = statements.idleSampling;
    double latest = 0;
    for (Mode mode : List.of(Mode.REPAIRS, Mode.ON)) {
      List<Pair> pairs = statements.all().stream().flatMap(it -> pairs(it, mode).stream()).toList();
      Climate duration = climate(pairs, Pair::duration);
      Climate tasks = climate(pairs, Pair::tasks);
      pairs.stream().filter(Pair::isChanged).forEach(it -> changes.add(judge(it, duration, tasks)));
      latest = pairs.isEmpty() ? latest : duration.drift();
    }
    drift = Math.exp(latest);
    changes.sort(
        Comparator.comparingDouble(Change::seconds)
            .thenComparingDouble(Change::taskSeconds)
            .reversed());
  }

  private static List<Pair> pairs(History statement, Mode mode) {
    Mode earlier = statement.periods.containsKey(Mode.SHADOW) ? Mode.SHADOW : Mode.REPAIRS;
    List<Measure> before = statement.kept(earlier);
    Period period = statement.periods.get(mode);
    List<Pair> pairs = new ArrayList<>();
    if (period != null && mode != earlier && !before.isEmpty()) {
      for (List<Measure> after :
          period.kept.stream()
              .collect(groupingBy(Measure::plan, LinkedHashMap::new, toList()))
              .values()) {
        Plan plan = after.get(0).plan();
        pairs.add(
            new Pair(
                statement,
                mode,
                before,
                after,
                Math.round((double) period.runs * after.size() / period.kept.size()),
                earlier == Mode.SHADOW ? !plan.isStock() : !plan.rewrites().isEmpty(),
                Shift.of(before, after, Measure::seconds),
                Shift.of(before, after, Measure::task)));
      }
    }
    return pairs;
  }

  private static Climate climate(List<Pair> pairs, Function<Pair, Optional<Shift>> time) {
    double[] noises =
        pairs.stream()
            .flatMap(pair -> time.apply(pair).stream())
            .mapToDouble(shift -> shift.noise)
            .filter(Double::isFinite)
            .toArray();
    double[] unchanged =
        pairs.stream()
            .filter(pair -> !pair.isChanged())
            .flatMap(pair -> time.apply(pair).stream())
            .mapToDouble(shift -> shift.logRatio(0))
            .toArray();
    return new Climate(medianOr(USUAL_NOISE, noises), medianOr(0, unchanged));
  }

  private static double medianOr(double otherwise, double[] values) {
    return values.length < MIN_STATEMENTS ? otherwise : Figures.median(DoubleStream.of(values));
  }

  private static Change judge(Pair pair, Climate duration, Climate tasks) {
    double seconds = pair.duration().map(shift -> shift.saving(duration)).orElse(0.0);
    double taskSeconds = pair.tasks().map(shift -> shift.saving(tasks)).orElse(0.0);
    if (Math.min(pair.before().size(), pair.after().size()) < MIN_RUNS
        && pair.tasks().filter(shift -> seconds * taskSeconds <= 0).isPresent()) {
      return changeOf(pair, 0, taskSeconds, duration, tasks);
    }
    return changeOf(pair, seconds, taskSeconds, duration, tasks);
  }

  private static Change changeOf(
      Pair pair, double seconds, double taskSeconds, Climate duration, Climate tasks) {
    Plan plan = pair.after().get(0).plan();
    List<Measure> repaired = pair.statement().kept(Mode.REPAIRS);
    // Were the runs with the repairs alone as slow?
    boolean isRepairsAlone =
        plan.rewrites().isEmpty()
            || (!plan.repairs().isEmpty()
                && Shift.of(repaired, pair.after(), seconds < 0 ? Measure::seconds : Measure::task)
                    .filter(shift -> shift.saving(seconds < 0 ? duration : tasks) >= 0)
                    .isPresent());
    return new Change(
        pair.statement(),
        pair.mode(),
        pair.before(),
        pair.after(),
        pair.runs(),
        seconds * pair.runs(),
        taskSeconds * pair.runs(),
        isRepairsAlone);
  }

  List<Change> faster() {
    return changes.stream().filter(Change::isFaster).toList();
  }

  /** Those that are still in use, the greatest loss first. */
  List<Change> slower() {
    return Lists.reverse(changes).stream().filter(it -> it.isSlower() && it.isInUse()).toList();
  }

  long statements(Predicate<Change> test) {
    return changes.stream().filter(test).map(Change::statement).distinct().count();
  }

  double gained() {
    return changes.stream().mapToDouble(change -> Math.max(0, change.seconds())).sum();
  }

  double lost() {
    return changes.stream().mapToDouble(change -> Math.max(0, -change.seconds())).sum();
  }

  double idleSampling() {
    return idleSampling;
  }

  double saved() {
    return gained() - lost() - idleSampling;
  }

  /** NaN if the log has no times of tasks. */
  double taskSecondsSaved() {
    return changes.stream().anyMatch(change -> Double.isFinite(change.now(Measure::task)))
        ? changes.stream().mapToDouble(Change::taskSeconds).sum()
        : Double.NaN;
  }
}
