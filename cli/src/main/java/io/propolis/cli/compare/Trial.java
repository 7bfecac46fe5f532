package io.propolis.cli.compare;

import io.propolis.cli.compare.Blame.Finding;
import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.cli.measure.Rounds;
import io.propolis.cli.measure.Timed;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Times one query on stock Hive and with Propolis, and judges its rows.
 *
 * @param plan the query's plan on the side {@code on}
 */
record Trial(HiveSession session, Reading reading, Side on, Explain plan) {
  /**
   * Prepares a query that stands in for a statement. Alone, it may attract rules that keep out of
   * the statement, as of a multi-insert; those are switched off, so that they get no credit.
   */
  static Trial standingIn(HiveSession session, Query query, Explain statement) {
    Reading reading = Reading.choose(session, query);
    Side on = Side.ON;
    while (true) {
      Explain plan = on.explain(session, reading.sql());
      // A rewritten plan may need a repair that the statement's own plan does not.
      List<String> extra =
          new ArrayList<>(statement.fired().isEmpty() ? plan.acted() : plan.fired());
      extra.removeAll(statement.acted());
      extra.removeAll(on.disabled());
      if (extra.isEmpty()) {
        return new Trial(session, reading, on, plan);
      }
      on = on.without(extra);
    }
  }

  Execution run(Rounds rounds) {
    Map<Side, List<Timed<Rows>>> runs = rounds.race(List.of(Side.STOCK, on), this::runOnce);
    List<Timed<Rows>> stockRuns = Objects.requireNonNull(runs.get(Side.STOCK));
    List<Timed<Rows>> onRuns = Objects.requireNonNull(runs.get(on));
    Rows stock = stockRuns.get(0).value();
    Optional<Rows> other = firstUnlike(stock, onRuns);
    Rows changed = other.orElse(onRuns.get(0).value());
    Blame blame = new Blame(session, reading, on, plan);
    Finding finding;
    if (other.isEmpty()) {
      boolean same =
          onRuns.stream().allMatch(run -> RowComparison.asMultisets(stock, run.value()).isEmpty());
      finding = new Finding(same ? Verdict.EQUAL : Verdict.OPEN);
    } else if (firstUnlike(stock, stockRuns).isPresent()) {
      finding = new Finding(Verdict.UNSTABLE);
    } else {
      finding = blame.of(stock, changed);
    }
    List<String> notes = new ArrayList<>();
    if (reading.isChecksum()) {
      notes.add("by checksum");
    }
    if (finding.verdict() == Verdict.DIFFERENT
        || (finding.verdict() == Verdict.REPAIRED
            && reading.count(stock) == reading.count(changed))) {
      blame.openWord().ifPresent(word -> notes.add(word + " can leave rows open"));
    }
    return new Execution(
        Timed.medianSeconds(stockRuns),
        Timed.medianSeconds(onRuns),
        reading.count(stock),
        reading.count(changed),
        finding.verdict(),
        finding.culprits(),
        notes);
  }

  /** The rewrites from which the server has fallen back while this trial ran. */
  List<String> fallbacks() {
    if (plan.fired().isEmpty()) {
      return List.of();
    }
    List<String> since = new ArrayList<>(on.explain(session, reading.sql()).heldBack());
    since.removeAll(plan.heldBack());
    return since;
  }

  private Optional<Rows> firstUnlike(Rows expected, List<Timed<Rows>> runs) {
    return runs.stream().map(Timed::value).filter(it -> !reading.agree(expected, it)).findFirst();
  }

  /** A failure says whether the other side fails too. */
  private Timed<Rows> runOnce(Side side) {
    try {
      return side.run(session, reading.sql());
    } catch (StatementException e) {
      boolean stock = side.equals(Side.STOCK);
      String where = stock ? "only on stock Hive" : "only with Propolis";
      try {
        (stock ? on : Side.STOCK).run(session, reading.sql());
      } catch (StatementException too) {
        where = "with and without Propolis";
      }
      throw new StatementException("fails " + where + ": " + e.getMessage(), e);
    }
  }
}
