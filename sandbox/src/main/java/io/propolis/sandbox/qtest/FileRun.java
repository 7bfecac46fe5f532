package io.propolis.sandbox.qtest;

import io.propolis.sandbox.check.Expectations;
import io.propolis.sandbox.check.RuleChecks;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run through a file's statements, with the checks that its directives ask for. */
final class FileRun {
  private final QSession session;
  private final @Nullable GoldenRows goldenRows;
  private final List<String> problems = new ArrayList<>();
  private @Nullable String failure;

  /** Given {@code goldenRows}, it checks each query against them and leaves out the EXPLAINs. */
  FileRun(QSession session, @Nullable GoldenRows goldenRows) {
    this.session = session;
    this.goldenRows = goldenRows;
  }

  void run(QFile file) {
    for (Statement statement : file.statements()) {
      try {
        run(statement, Expectations.of(statement));
      } catch (StatementException e) {
        String message = String.valueOf(e.getMessage());
        failure =
            message.startsWith(statement.source())
                ? message
                : statement.location() + ": " + message;
        if (!session.ignoresErrors()) {
          return;
        }
      }
    }
  }

  /** The checks that did not hold. */
  List<String> problems() {
    return problems;
  }

  /** The message of the last statement that failed. */
  Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  private void run(Statement statement, Expectations expected) {
    if (expected.exceptThisVersion()) {
      return;
    }
    if (!expected.repairs().isEmpty() && !statement.isQuery()) {
      throw new InputException(statement.location() + ": propolis:repairs needs a query");
    }
    boolean isExplain = Sql.explained(statement.sql()).isPresent();
    if (isExplain && goldenRows != null) {
      checkRules(statement, expected);
    } else {
      // Before it runs, since a statement that creates a table cannot be planned again.
      boolean rewritten = checkRules(statement, expected);
      Optional<Set<String>> lineage =
          expected.expectFiring() && !isExplain && goldenRows == null
              ? RuleChecks.stockLineage(session.hive(), statement.sql())
              : Optional.empty();
      Rows rows = session.execute(statement);
      lineage
          .flatMap(stock -> RuleChecks.lineageWithin(session.hive(), stock))
          .ifPresent(problem -> report(statement, problem));
      if (statement.isQuery()) {
        checkRows(statement, rows, rewritten);
      }
      for (String repair : expected.repairs()) {
        RuleChecks.stockAsDeclared(session.hive(), repair, statement.sql(), rows)
            .ifPresent(problem -> report(statement, problem));
      }
    }
  }

  /** Returns whether rules were to fire and stock Hive's rows can be trusted to check them. */
  private boolean checkRules(Statement statement, Expectations expected) {
    if (!expected.concernRules()) {
      return false;
    }
    String subject = Sql.explained(statement.sql()).orElse(statement.sql());
    Explain report = RuleChecks.explainWithReasons(session.hive(), subject);
    List<String> unmet = expected.unmetBy(report, goldenRows != null);
    if (!unmet.isEmpty()) {
      report(statement, String.join("; ", unmet) + "\n" + report.withoutTrace());
    }
    return expected.expectFiring()
        && report.repaired().isEmpty()
        && report.checksValues().stream()
            .noneMatch(it -> expected.repairs().contains(it) || expected.firing().contains(it));
  }

  private void checkRows(Statement query, Rows rows, boolean rewritten) {
    if (goldenRows == null) {
      if (rewritten) {
        RuleChecks.sameAsStock(session.hive(), query.sql(), rows)
            .ifPresent(problem -> report(query, problem));
      }
    } else if (!goldenRows.has(query)) {
      report(query, "the golden file does not have this query");
    } else {
      RowDifference difference = goldenRows.compare(query, rows, session.printsHeader());
      if (!difference.isEmpty()) {
        report(query, "the rows are not the golden file's: " + difference);
      }
    }
  }

  private void report(Statement statement, String problem) {
    problems.add(statement.location() + ": " + problem);
  }
}
