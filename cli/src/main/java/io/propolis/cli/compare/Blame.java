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
  /** The culprit where no single rewrite is, but the repairs alone give the right rows. */
  static final String ALL_REWRITES = "all rewrites";

  /**
   * The cause of a difference.
   *
   * @param culprits for a fault, the rewrites without any one of which it goes away, or none if it
   *     stays without all rules; for repaired rows, the repairs without which Hive's come back
   */
  record Finding(Verdict verdict, List<String> culprits) {
    Finding(Verdict verdict) {
      this(verdict, List.of());
    }
  }

  Finding of(Rows stock, Rows changed) {
    if ((plan.acted().isEmpty() && !plan.mayBeRepaired())
        || !reading.agree(stock, rows(Side.STOCK, reading))) {
      return new Finding(Verdict.UNSTABLE);
    }
    // A rewrite may take away the operator that a repair is for, so the repairs are asked alone.
    Side base = on.repairsAlone();
    Rows repaired = rows(base, reading);
    Verdict verdict = Verdict.EQUAL;
    if (!reading.agree(stock, repaired)) {
      verdict = isDownToTies(base, repaired, Side.STOCK) ? Verdict.TIES : Verdict.REPAIRED;
    }
    List<String> repairs = List.of();
    if (verdict == Verdict.REPAIRED) {
      List<String> possible = base.explain(session, reading.sql()).possibleRepairs();
      repairs = possible.stream().filter(it -> gives(stock, base.without(List.of(it)))).toList();
      if (repairs.isEmpty() && isOtherThanRepairs(stock, base)) {
        return new Finding(
            reading.agree(repaired, rows(base, reading)) ? Verdict.DIFFERENT : Verdict.UNSTABLE);
      }
      repairs = repairs.isEmpty() ? possible : repairs;
    }
    if (reading.agree(repaired, changed)) {
      return new Finding(verdict, repairs);
    }
    if (isDownToTies(base, repaired, on)) {
      return new Finding(verdict.or(Verdict.TIES), repairs);
    }
    if (!reading.agree(repaired, rows(base, reading))) {
      return new Finding(Verdict.UNSTABLE);
    }
    List<String> culprits = culprits(repaired);
    return new Finding(Verdict.DIFFERENT, culprits.isEmpty() ? List.of(ALL_REWRITES) : culprits);
  }

  /** Whether the rows are not stock Hive's even without any repair, or any rewrite. */
  private boolean isOtherThanRepairs(Rows stock, Side base) {
    return tryRows(base.without(List.of("repair")), reading)
        .filter(rows -> !reading.agree(stock, rows))
        .isPresent();
  }

  private boolean gives(Rows expected, Side side) {
    return tryRows(side, reading).filter(rows -> reading.agree(expected, rows)).isPresent();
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
    return plan.fired().stream().filter(it -> gives(expected, on.without(List.of(it)))).toList();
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
    return side.run(session, what.sql(), true).value();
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
