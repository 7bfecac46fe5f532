package io.propolis.sandbox.compare;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.measure.Mode;
import io.propolis.sandbox.measure.PlanPair;
import io.propolis.sandbox.measure.Rounds;
import io.propolis.sandbox.measure.Timed;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A query run off and on: the median times, and what became of its rows. */
public record Execution(double offSeconds, double onSeconds, int rowCount, Verdict verdict) {
  /** How the rows compare. */
  public enum Verdict {
    EQUAL("equal"),
    OPEN("differ as LIMIT allows"),
    REPAIRED("differ: repaired"),
    UNSTABLE("vary without the plugin too"),
    DIFFERENT("DIFFER");

    private final String words;

    Verdict(String words) {
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  public static Execution of(HiveSession session, String sql, PlanPair plans, Rounds rounds) {
    session.set("hive.query.results.cache.enabled", "false");
    Map<Mode, List<Timed<Rows>>> runs =
        rounds.race(List.of(Mode.values()), mode -> mode.time(session, () -> session.execute(sql)));
    List<Timed<Rows>> off = Objects.requireNonNull(runs.get(Mode.OFF));
    List<Timed<Rows>> on = Objects.requireNonNull(runs.get(Mode.ON));
    return new Execution(
        Timed.medianSeconds(off),
        Timed.medianSeconds(on),
        on.get(0).value().size(),
        judge(sql, off, on, plans));
  }

  private static Verdict judge(
      String sql, List<Timed<Rows>> off, List<Timed<Rows>> on, PlanPair plans) {
    Rows expected = off.get(0).value();
    if (allAllowed(sql, expected, on)) {
      boolean same =
          on.stream().allMatch(run -> RowComparison.asMultisets(expected, run.value()).isEmpty());
      return same ? Verdict.EQUAL : Verdict.OPEN;
    }
    if (!plans.differ() || !allAllowed(sql, expected, off)) {
      return Verdict.UNSTABLE;
    }
    return plans.on().repaired().isEmpty() ? Verdict.DIFFERENT : Verdict.REPAIRED;
  }

  private static boolean allAllowed(String sql, Rows expected, List<Timed<Rows>> runs) {
    return runs.stream()
        .map(run -> RowComparison.asQueryAllows(sql, expected, run.value()))
        .allMatch(RowDifference::isEmpty);
  }

  public double speedUp() {
    return offSeconds / onSeconds;
  }
}
