package io.propolis.cli.compare;

import io.propolis.cli.measure.Mode;
import io.propolis.cli.measure.PlanPair;
import io.propolis.cli.measure.Rounds;
import io.propolis.hive.statement.Fingerprint;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.script.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a script through a session, a statement at a time.
 *
 * @param mayWrite true on the embedded Hive, where the script has to create its own tables
 * @param rounds how to time statements, or null to explain only
 * @param changedOnly whether to time only those whose plan changes, or whose values are checked
 */
record Comparer(
    HiveSession session,
    boolean mayWrite,
    @Nullable Rounds rounds,
    boolean changedOnly,
    Secrets secrets) {
  /** Without this, a server that lacks the plugin would seem to have nothing to gain from it. */
  void requirePlugin() {
    Mode.ON.applyTo(session).set(Side.EXPLAIN_SETTING, "phases");
    if (!session.explainCbo("SELECT 1").text().contains("PROPOLIS:")) {
      throw new InputException(
          "Propolis is not active on this Hive: install it with propolis.mode=shadow, and check that"
              + " hive.cbo.enable is true and that the control file does not say off");
    }
  }

  /** Empty for set-up that ran and leaves nothing to report. */
  Optional<Outcome> compare(Statement statement) {
    try {
      String sql = Variables.expand(session, statement.sql(), secrets).strip();
      return switch (Kind.of(sql)) {
        case SESSION -> setUp(sql);
        case READS -> Optional.of(measure(explain(statement, sql), List.of(Query.of(sql)), false));
        case WRITES -> Optional.of(compareWrite(explain(statement, sql), sql));
        case EXPLAINS -> skip(statement, "EXPLAIN is left out");
        case OTHER -> mayWrite ? setUp(sql) : skip(statement, "not sent: it may write");
      };
    } catch (StatementException e) {
      return Optional.of(Outcome.of(statement).failedWith(e));
    }
  }

  private Optional<Outcome> setUp(String sql) {
    Mode.OFF.applyTo(session).execute(sql);
    return Optional.empty();
  }

  private static Optional<Outcome> skip(Statement statement, String reason) {
    return Optional.of(Outcome.of(statement).noting(reason));
  }

  private Outcome explain(Statement statement, String sql) {
    session.set(Side.EXPLAIN_SETTING, "rules");
    PlanPair plans = PlanPair.of(session, sql);
    List<Decline> declines = plans.on().declined().isEmpty() ? List.of() : declinesOf(sql);
    Gathering gathering = new Gathering(session);
    return Outcome.of(statement)
        .planned(Fingerprint.of(sql), plans, declines.stream().map(gathering::realistic).toList());
  }

  /** Only the JSON report says what a decline lacks. Hive has none for an input without rows. */
  private List<Decline> declinesOf(String sql) {
    try {
      return Decline.in(Mode.ON.applyTo(session).execute("EXPLAIN FORMATTED CBO " + sql));
    } catch (StatementException e) {
      return List.of();
    }
  }

  /** The query part goes first, since the write may change what it reads. */
  private Outcome compareWrite(Outcome planned, String sql) {
    List<Query> parts = QueryParts.of(sql);
    Outcome outcome = measure(planned, parts, true);
    if (outcome.execution() != null) {
      outcome = outcome.noting(parts.size() == 1 ? "query part" : parts.size() + " query parts");
    } else if (rounds != null && parts.isEmpty()) {
      outcome = outcome.noting("no query part that only reads");
    }
    if (mayWrite) {
      setUp(sql);
    }
    return outcome;
  }

  private Outcome measure(Outcome planned, List<Query> parts, boolean isWrite) {
    PlanPair plans = planned.plans();
    if (rounds == null
        || plans == null
        || parts.isEmpty()
        || (changedOnly && !planned.isChanged() && !plans.on().mayBeRepaired())) {
      return planned;
    }
    try {
      session.set(EmbeddedHive.RESULTS_CACHE, "false");
      Mode.countingSamples(session);
      // These runs are no part of the workload that the server's log describes.
      session.set("propolis.log", "false");
      Outcome outcome = planned;
      for (Query part : parts) {
        Trial trial = Trial.of(session, part.at(this::now), isWrite, plans.on());
        outcome = outcome.measured(trial.run(rounds));
        for (String fallback : trial.timed().fallbacks()) {
          outcome = outcome.noting("failed while running, and now holds back " + fallback);
        }
      }
      return outcome;
    } catch (StatementException e) {
      return planned.failedWith(e);
    }
  }

  private String now() {
    return session.execute("SELECT cast(current_timestamp AS string)").lines().get(0);
  }
}
