package io.propolis.cli.log;

import io.propolis.cli.log.Run.Mode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is kept of one recurring statement, in bounded space. */
final class History {
  /** How many runs in each mode are compared. */
  static final int MAX_KEPT = 30;

  /** The runs that have one thing in common, such as a repair. A figure that none has is NaN. */
  static final class Tally {
    long runs;
    double saving = Double.NaN;
    double seconds = Double.NaN;
    List<String> rules = List.of();
    String lastQueryId = "";
    private long lastTime = Long.MIN_VALUE;

    private Tally add(Run run, List<String> names) {
      runs++;
      saving = sum(saving, run.saving);
      seconds = sum(seconds, run.seconds());
      rules = rules.containsAll(names) ? rules : Run.union(rules, names);
      if (run.time >= lastTime) {
        lastTime = run.time;
        lastQueryId = run.queryId;
      }
      return this;
    }

    private static double sum(double total, double more) {
      return Double.isNaN(total) ? more : Double.isNaN(more) ? total : total + more;
    }
  }

  /** The timed runs in one mode. */
  static final class Period {
    /** The latest, oldest first, whatever the order of the log's files. */
    final List<Measure> kept = new ArrayList<>();

    long runs;

    private void add(Measure measure) {
      runs++;
      kept.add(measure);
      if (kept.size() > 1 && kept.get(kept.size() - 2).time() > measure.time()) {
        kept.sort(Comparator.comparingLong(Measure::time));
      }
      if (kept.size() > MAX_KEPT) {
        kept.remove(0);
      }
    }
  }

  final String fingerprint;
  final Map<Mode, Period> periods = new EnumMap<>(Mode.class);
  @Nullable Tally repaired;
  @Nullable Tally fellBack;
  @Nullable Tally rewritten;

  /** The runs that failed or were cancelled on a plan that Propolis had changed. */
  @Nullable Tally failed;

  boolean hasFailedInShadow;
  String text = "";

  History(String fingerprint) {
    this.fingerprint = fingerprint;
  }

  void add(Run run) {
    repaired = count(repaired, run, run.repairs);
    fellBack = count(fellBack, run, run.failedRewrites);
    rewritten = count(rewritten, run, run.rewrites);
    if (!run.text.isEmpty()) {
      text = run.text;
    }
    if (run.hasFailed && run.mode == Mode.SHADOW) {
      hasFailedInShadow = true;
    } else if (run.hasFailed) {
      failed = count(failed, run, Run.union(run.rewrites, run.repairs));
    } else if (run.measure != null) {
      periods.computeIfAbsent(run.mode, it -> new Period()).add(run.measure);
    }
  }

  private static @Nullable Tally count(@Nullable Tally tally, Run run, List<String> rules) {
    return rules.isEmpty() ? tally : (tally == null ? new Tally() : tally).add(run, rules);
  }

  boolean isChanged() {
    return repaired != null || fellBack != null || rewritten != null;
  }

  List<Measure> kept(Mode mode) {
    Period period = periods.get(mode);
    return period == null ? List.of() : period.kept;
  }

  /** The failures of a statement that ran in shadow mode, and never failed there. */
  @Nullable Tally newFailures() {
    return hasFailedInShadow || kept(Mode.SHADOW).isEmpty() ? null : failed;
  }
}
