package io.propolis.sandbox.compare;

import io.propolis.sandbox.cli.InputException;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.measure.Mode;
import io.propolis.sandbox.measure.PlanPair;
import io.propolis.sandbox.measure.Rounds;
import io.propolis.sandbox.script.Statement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a script through a session, a statement at a time.
 *
 * @param mayWrite true on the embedded Hive, where the script has to create its own tables
 * @param rounds how to time queries, or null to explain only
 */
record Comparer(HiveSession session, boolean mayWrite, @Nullable Rounds rounds, Secrets secrets) {
  private static final String EXPLAIN_SETTING = "propolis.explain";

  /** Without this, a server that lacks the plugin would seem to have nothing to gain from it. */
  void requirePlugin() {
    Mode.ON.applyTo(session).set(EXPLAIN_SETTING, "phases");
    if (!session.explainCbo("SELECT 1").text().contains("PROPOLIS:")) {
      throw new InputException(
          "Propolis is not active on this Hive: install it with propolis.mode=off or shadow, and"
              + " check that hive.cbo.enable is true");
    }
  }

  /** Empty for set-up that ran and leaves nothing to report. */
  Optional<Outcome> compare(Statement statement) {
    try {
      String sql = Variables.expand(session, statement.sql(), secrets).strip();
      return switch (Kind.of(sql)) {
        case SESSION -> setUp(sql);
        case READS -> Optional.of(compareQuery(statement, sql));
        case WRITES -> Optional.of(compareWrite(statement, sql));
        case EXPLAINS -> skip(statement, "EXPLAIN is left out");
        case OTHER -> mayWrite ? setUp(sql) : skip(statement, "not sent: it may write");
      };
    } catch (StatementException e) {
      return Optional.of(failure(statement, null, e));
    }
  }

  private Optional<Outcome> setUp(String sql) {
    Mode.OFF.applyTo(session).execute(sql);
    return Optional.empty();
  }

  private static Optional<Outcome> skip(Statement statement, String reason) {
    return Optional.of(new Outcome(statement, null, null, false, reason));
  }

  private Outcome compareQuery(Statement statement, String sql) {
    PlanPair plans = explain(sql);
    try {
      Execution execution = rounds == null ? null : Execution.of(session, sql, plans, rounds);
      return new Outcome(statement, plans, execution, false, "");
    } catch (StatementException e) {
      return failure(statement, plans, e);
    }
  }

  private Outcome compareWrite(Statement statement, String sql) {
    PlanPair plans = explain(sql);
    if (mayWrite) {
      setUp(sql);
    }
    String note = mayWrite ? "run once, on stock Hive" : "explained only: it may write";
    return new Outcome(statement, plans, null, false, note);
  }

  private PlanPair explain(String sql) {
    session.set(EXPLAIN_SETTING, "summary");
    return PlanPair.of(session, sql);
  }

  private static Outcome failure(
      Statement statement, @Nullable PlanPair plans, StatementException e) {
    return new Outcome(statement, plans, null, true, String.valueOf(e.getMessage()));
  }
}
