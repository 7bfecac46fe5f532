package io.propolis.cli.compare;

import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Sql;
import java.util.List;
import java.util.Optional;

/**
 * Finds out why a query gave other rows with Propolis, by running it again in other ways. The
 * repairs get the credit only for what they change alone; the rewrites answer for the rest.
 *
 * @param plan the query's plan on the side {@code on}
 */
record Blame(HiveSession session, Reading reading, Side on, Explain plan) {
  /**
   * The cause of a difference.
   *
   * @param culprits for a fault, the rewrites without any one of which it goes away; for repaired
   *     rows, the repairs
   */
  record Finding(Verdict verdict, List<String> culprits) {
    Finding(Verdict verdict) {
      this(verdict, List.of());
    }
  }

  Finding of(Rows stock, Rows changed) {
    if (plan.acted().isEmpty() || !reading.agree(stock, rows(Side.STOCK, reading))) {
      return new Finding(Verdict.UNSTABLE);
    }
    // A rewrite may take away the operator that a repair is for, so the repairs are asked alone.
    Side base = on.repairsAlone();
    Rows repaired = rows(base, reading);
    Verdict verdict = Verdict.EQUAL;
    if (!reading.agree(stock, repaired)) {
      verdict = isDownToTies(base, repaired, Side.STOCK) ? Verdict.TIES : Verdict.REPAIRED;
    }
    List<String> repairs =
        verdict == Verdict.REPAIRED
            ? base.explain(session, reading.query().sql()).repaired()
            : List.of();
    if (reading.agree(repaired, changed)) {
      return new Finding(verdict, repairs);
    }
    if (isDownToTies(base, repaired, on)) {
      return new Finding(verdict.or(Verdict.TIES), repairs);
    }
    if (!reading.agree(repaired, rows(base, reading))) {
      return new Finding(Verdict.UNSTABLE);
    }
    return new Finding(Verdict.DIFFERENT, culprits(repaired));
  }

  /**
   * With {@code rank} in its place, the rows change only if {@code row_number} meets ties that
   * matter. They then have one right result, on which the two sides must agree.
   */
  private boolean isDownToTies(Side trusted, Rows trustedRows, Side other) {
    Reading ranked = reading.ranked();
    return !ranked.equals(reading)
        && tryRows(trusted, ranked)
            .filter(rows -> !reading.agree(trustedRows, rows))
            .flatMap(rows -> tryRows(other, ranked).filter(others -> ranked.agree(rows, others)))
            .isPresent();
  }

  private List<String> culprits(Rows expected) {
    List<String> fired = plan.fired();
    List<String> needed =
        fired.size() == 1
            ? fired
            : fired.stream()
                .filter(
                    rule ->
                        tryRows(on.without(List.of(rule)), reading)
                            .filter(rows -> reading.agree(expected, rows))
                            .isPresent())
                .toList();
    return needed.isEmpty() ? fired : needed;
  }

  /** A word of the query that lets right results differ in a way that is not looked into. */
  Optional<String> openWord() {
    Query query = reading.query();
    return Sql.leavesRowsOpen(query.ranked().sql())
        .or(
            () ->
                Optional.of("LIMIT")
                    .filter(word -> reading.isChecksum() && query.limit() < Long.MAX_VALUE));
  }

  private Rows rows(Side side, Reading what) {
    return side.run(session, what.sql()).value();
  }

  /** An experiment that fails shows nothing. */
  private Optional<Rows> tryRows(Side side, Reading what) {
    try {
      return Optional.of(rows(side, what));
    } catch (StatementException e) {
      return Optional.empty();
    }
  }
}
