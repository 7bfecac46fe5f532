package io.propolis.cli.log;

import io.propolis.cli.log.Run.Mode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Adds up the runs of a log, by fingerprint. Past a limit it forgets the statements that it has not
 * seen for longest, and ad hoc queries cannot push out those that recur.
 */
final class Statements {
  static final int MAX_SINGLE = 25_000;
  private static final int MAX_RECURRING = 25_000;
  private static final int MAX_DAYS = 60;

  /** The seconds of all runs that ended on a day, by their mode. */
  final NavigableMap<LocalDate, Map<Mode, Double>> days = new TreeMap<>();

  final Map<String, Long> runsByRule = new TreeMap<>();
  long changedRuns;
  long changedInShadow;
  long forgotten;

  /** The seconds of sampling, outside shadow mode, after which Hive's own plan ran. */
  double idleSampling;

  private final Map<String, History> single = new LinkedHashMap<>();
  private final Map<String, History> recurring = new LinkedHashMap<>(16, 0.75f, true);

  void add(Run run) {
    historyOf(run.fingerprint).add(run);
    if (run.isChanged()) {
      changedRuns++;
      changedInShadow += run.mode == Mode.SHADOW ? 1 : 0;
      Run.union(run.rewrites, run.repairs).forEach(rule -> runsByRule.merge(rule, 1L, Long::sum));
    }
    Measure measure = run.measure;
    if (measure != null && run.hasEnded) {
      idleSampling += run.mode != Mode.SHADOW && measure.plan().isStock() ? run.samplingSeconds : 0;
      LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(run.time), ZoneId.systemDefault());
      days.computeIfAbsent(day, it -> new EnumMap<>(Mode.class))
          .merge(run.mode, (double) measure.seconds(), Double::sum);
      days.headMap(days.lastKey().minusDays(MAX_DAYS), true).clear();
    }
  }

  private History historyOf(String fingerprint) {
    History history = recurring.get(fingerprint);
    if (history != null) {
      return history;
    }
    history = single.remove(fingerprint);
    return history == null
        ? keep(new History(fingerprint), single, MAX_SINGLE)
        : keep(history, recurring, MAX_RECURRING);
  }

  private History keep(History history, Map<String, History> histories, int limit) {
    histories.put(history.fingerprint, history);
    if (histories.size() > limit) {
      histories.remove(histories.keySet().iterator().next());
      forgotten++;
    }
    return history;
  }

  List<History> all() {
    return Stream.concat(single.values().stream(), recurring.values().stream())
        .sorted(Comparator.comparing(history -> history.fingerprint))
        .toList();
  }
}
