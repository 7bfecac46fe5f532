package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.qtest.Rewrite.Outcome;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The first half of a differential run. With every rule forced, it plans each statement, and
 * executes a query only if its plan changed, or if it may read what a changed plan wrote.
 */
final class ForcedRun {
  private static final Explain NO_REPORT = new Explain("");

  private final QSession session;
  private final List<Rewrite> rewrites = new ArrayList<>();
  private final List<String> firings = new ArrayList<>();
  private int planned;
  private boolean wroteWithNewPlan;

  ForcedRun(QSession session) {
    this.session = session;
  }

  /** Whether the statement may change something that later ones see. */
  static boolean hasEffect(Statement statement) {
    return !statement.isQuery() && Sql.explained(statement.sql()).isEmpty();
  }

  ForcedRun run(List<Statement> statements) {
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = statements.get(i);
      if (hasEffect(statement)) {
        if (!change(statement) && !session.ignoresErrors()) {
          break;
        }
      } else if (i + 1 == statements.size() || !explains(statement, statements.get(i + 1))) {
        read(statement);
      }
    }
    return this;
  }

  List<Rewrite> rewrites() {
    return rewrites;
  }

  /** The name of each rule, once for each statement that it changed. */
  List<String> firings() {
    return firings;
  }

  int planned() {
    return planned;
  }

  private static boolean explains(Statement statement, Statement next) {
    return Sql.explained(statement.sql())
        .filter(subject -> squeezed(subject).equalsIgnoreCase(squeezed(next.sql())))
        .isPresent();
  }

  private static String squeezed(String sql) {
    return sql.replaceAll("\\s+", "");
  }

  private boolean change(Statement statement) {
    Explain report =
        Sql.hasQuery(statement.sql()) ? plan(statement.sql()).orElse(NO_REPORT) : NO_REPORT;
    wroteWithNewPlan |= !report.acted().isEmpty();
    Outcome outcome = Outcome.of(() -> session.execute(statement));
    if (outcome.failure().isPresent()) {
      rewrites.add(new Rewrite(statement, statement.sql(), report, outcome));
    }
    return outcome.failure().isEmpty();
  }

  private void read(Statement statement) {
    String subject = Sql.explained(statement.sql()).orElse(statement.sql());
    Optional<Explain> report = plan(subject);
    if (report.isEmpty()) {
      attempt(statement, statement.sql(), NO_REPORT);
    } else if (report.get().acted().isEmpty()) {
      if (wroteWithNewPlan && statement.isQuery()) {
        attempt(statement, subject, NO_REPORT);
      }
    } else if (Sql.isQuery(subject)) {
      attempt(statement, subject, report.get());
    }
  }

  /** Nothing if planning fails; running the statement itself then shows whether that matters. */
  private Optional<Explain> plan(String sql) {
    try {
      EmbeddedSession hive = session.hive();
      Explain report = hive.with(Map.of("propolis.explain", "summary"), () -> hive.explainCbo(sql));
      planned++;
      firings.addAll(report.acted());
      return Optional.of(report);
    } catch (StatementException e) {
      return Optional.empty();
    }
  }

  private void attempt(Statement statement, String sql, Explain report) {
    rewrites.add(
        new Rewrite(statement, sql, report, Outcome.of(() -> session.hive().execute(sql))));
  }
}
