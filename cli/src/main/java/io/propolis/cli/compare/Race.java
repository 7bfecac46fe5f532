package io.propolis.cli.compare;

import io.propolis.cli.compare.Timing.Cause;
import io.propolis.cli.compare.Timing.Loss;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.measure.Timed;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Runs one query in turns on stock Hive and with Propolis. If it is slower with Propolis, runs it
 * again to be sure, and without each rule to learn which one costs the time.
 *
 * @param fetches false to leave the rows on the server
 * @param plan the query's plan on the side {@code on}
 */
record Race(HiveSession session, String sql, boolean fetches, Side on, Explain plan) {
  /** A smaller loss, in proportion or in seconds, is not worth looking into. */
  private static final double SLOWER = 0.8;

  private static final double MIN_SECONDS = 0.5;

  /** With fewer runs a side, chance alone too often puts all of one before all of the other. */
  private static final int MIN_RUNS = 3;

  /** The timed runs of each side. */
  record Runs(Map<Side, List<Timed<Rows>>> bySide) {
    List<Timed<Rows>> of(Side side) {
      return Objects.requireNonNull(bySide.get(side));
    }

    double seconds(Side side) {
      return Timed.medianSeconds(of(side));
    }

    /** By how much one side is faster, if each of its runs beats each of the other's; else 0. */
    double lead(Side side, Side other) {
      boolean isClear =
          of(side).stream()
              .allMatch(run -> of(other).stream().allMatch(it -> run.seconds() < it.seconds()));
      return isClear ? seconds(other) - seconds(side) : 0;
    }
  }

  /**
   * Prepares a query that stands in for a statement. Alone, it may attract rules that keep out of
   * the statement, as of a multi-insert; those are switched off, so that they get no credit.
   */
  static Race standingIn(HiveSession session, String sql, boolean fetches, Explain statement) {
    Side on = Side.ON;
    while (true) {
      Explain plan = on.explain(session, sql);
      // A rewritten plan may need a repair that the statement's own plan does not.
      List<String> extra =
          new ArrayList<>(statement.fired().isEmpty() ? plan.acted() : plan.fired());
      extra.removeAll(statement.acted());
      extra.removeAll(on.disabled());
      if (extra.isEmpty()) {
        return new Race(session, sql, fetches, on, plan);
      }
      on = on.without(extra);
    }
  }

  Runs run(Rounds rounds) {
    return new Runs(rounds.race(List.of(Side.STOCK, on), this::runOnce));
  }

  /** Takes the runs as they are. */
  Timing timing(Runs runs) {
    double saving = runs.lead(on, Side.STOCK) - runs.lead(Side.STOCK, on);
    return new Timing(runs.seconds(Side.STOCK), runs.seconds(on), saving, plan.acted(), null);
  }

  /** Looks into a loss. The times are then those of the second series. */
  Timing confirmed(Runs first, Rounds rounds) {
    Map<Side, Loss> suspects = suspects();
    if (suspects.isEmpty() || !isSlower(first)) {
      return timing(first);
    }
    List<Side> sides =
        Stream.concat(Stream.of(Side.STOCK, on), suspects.keySet().stream()).toList();
    return explained(
        new Runs(
            rounds
                .withAtLeast(MIN_RUNS)
                .race(sides, side -> suspects.containsKey(side) ? tryOnce(side) : runOnce(side))));
  }

  /** Takes a series that has all the {@link #suspects}. */
  Timing explained(Runs second) {
    Timing timing = timing(second);
    if (!isSlower(second)) {
      return timing;
    }
    double lost = -timing.saving();
    Loss found =
        suspects().entrySet().stream()
            .filter(suspect -> second.lead(suspect.getKey(), on) >= lost / 2)
            .min(
                Comparator.<Map.Entry<Side, Loss>, Cause>comparing(it -> it.getValue().cause())
                    .thenComparingDouble(it -> second.seconds(it.getKey())))
            .map(
                it ->
                    new Loss(
                        it.getValue().cause(), it.getValue().rule(), second.lead(it.getKey(), on)))
            .orElse(new Loss(Cause.UNKNOWN, "", lost));
    return new Timing(timing.offSeconds(), timing.onSeconds(), -lost, plan.acted(), found);
  }

  private boolean isSlower(Runs runs) {
    return runs.lead(Side.STOCK, on) > MIN_SECONDS
        && runs.seconds(Side.STOCK) < SLOWER * runs.seconds(on);
  }

  /** The ways to run it with less of Propolis, and what each would show if it were faster. */
  Map<Side, Loss> suspects() {
    Map<Side, Loss> suspects = new LinkedHashMap<>();
    for (String rule : plan.fired()) {
      suspects.put(on.without(List.of(rule)), new Loss(Cause.ONE_REWRITE, rule, 0));
    }
    if (!plan.fired().isEmpty()) {
      suspects.put(on.repairsAlone(), new Loss(Cause.ALL_REWRITES, "", 0));
    }
    for (String repair : plan.possibleRepairs()) {
      suspects.put(on.without(List.of(repair)), new Loss(Cause.REPAIR, repair, 0));
    }
    return suspects;
  }

  /** The rewrites from which the server has fallen back since the plan was made. */
  List<String> fallbacks() {
    if (plan.fired().isEmpty()) {
      return List.of();
    }
    List<String> since = new ArrayList<>(on.explain(session, sql).heldBack());
    since.removeAll(plan.heldBack());
    return since;
  }

  /** An experiment that fails never ends, and so beats no other side. */
  private Timed<Rows> tryOnce(Side side) {
    try {
      return side.run(session, sql, fetches);
    } catch (StatementException e) {
      return new Timed<>(Rows.NONE, Double.POSITIVE_INFINITY);
    }
  }

  /** A failure says whether the other side fails too. */
  private Timed<Rows> runOnce(Side side) {
    try {
      return side.run(session, sql, fetches);
    } catch (StatementException e) {
      boolean stock = side.equals(Side.STOCK);
      String where = stock ? "only on stock Hive" : "only with Propolis";
      if (Double.isInfinite(tryOnce(stock ? on : Side.STOCK).seconds())) {
        where = "with and without Propolis";
      }
      throw new StatementException("fails " + where + ": " + e.getMessage(), e);
    }
  }
}
