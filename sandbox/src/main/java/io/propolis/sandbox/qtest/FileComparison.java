package io.propolis.sandbox.qtest;

import io.propolis.sandbox.cli.InputException;
import io.propolis.sandbox.cli.TextFiles;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.qtest.Finding.Kind;
import io.propolis.sandbox.qtest.Trial.Outcome;
import io.propolis.sandbox.rows.RowComparison;
import io.propolis.sandbox.rows.RowDifference;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Sql;
import io.propolis.sandbox.script.Statement;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** One file of a differential run: played with every rule forced, then as needed on stock Hive. */
final class FileComparison {
  /**
   * A query that a file only explains may never have been meant to run, and with made-up statistics
   * gets a thousand tasks a vertex, which here run one at a time.
   */
  private static final Map<String, String> BOUNDS =
      Map.of(
          "hive.query.timeout.seconds",
          "60s",
          "hive.exec.reducers.max",
          "4",
          "tez.cartesian-product.max-parallelism",
          "4");

  private static final Map<String, String> FORCED = bounded("propolis.force", "true");
  private static final Map<String, String> OFF = bounded("propolis.mode", "off");
  private static final Map<String, String> REPAIRS_ALONE =
      Map.of(
          "propolis.mode", "on",
          "propolis.rules.disabled", "all",
          "propolis.rules.enabled", "repair");

  private final List<Finding> findings = new ArrayList<>();
  private List<String> firings = List.of();
  private int planned;
  private int compared;

  private FileComparison() {}

  private static Map<String, String> bounded(String key, String value) {
    Map<String, String> settings = new HashMap<>(BOUNDS);
    settings.put(key, value);
    return settings;
  }

  static FileComparison of(Stage stage, QTest test) {
    FileComparison comparison = new FileComparison();
    try {
      QFile file = QFile.read(test.query());
      file.reasonToSkip()
          .ifPresentOrElse(
              reason -> comparison.incomplete(test.name(), reason),
              () -> comparison.compare(stage, test, file));
    } catch (InputException | StatementException e) {
      comparison.incomplete(test.name(), String.valueOf(e.getMessage()));
    }
    return comparison;
  }

  List<Finding> findings() {
    return findings;
  }

  List<String> firings() {
    return firings;
  }

  int planned() {
    return planned;
  }

  int compared() {
    return compared;
  }

  private void compare(Stage stage, QTest test, QFile file) {
    ForcedRun forced =
        stage.play(file, FORCED, session -> new ForcedRun(session).run(file.statements()));
    firings = forced.firings();
    planned = forced.planned();
    if (!forced.trials().isEmpty()) {
      GoldenRows golden =
          new GoldenRows(file, Files.exists(test.golden()) ? TextFiles.read(test.golden()) : "");
      compared = stage.play(file, OFF, session -> replay(session, file, forced.trials(), golden));
    }
  }

  /** Returns how many results it compared. */
  private int replay(QSession session, QFile file, List<Trial> trials, GoldenRows golden) {
    Deque<Trial> waiting = new ArrayDeque<>(trials);
    int results = 0;
    for (Statement statement : file.statements()) {
      Trial trial = waiting.peek();
      if (trial == null) {
        break;
      }
      boolean isTrial = trial.statement().equals(statement);
      if (!isTrial && !ForcedRun.hasEffect(statement)) {
        continue;
      }
      Outcome stock =
          Outcome.of(() -> onStock(session, statement, isTrial ? trial.sql() : statement.sql()));
      if (isTrial) {
        results += judge(waiting.remove(), stock, golden, session) ? 1 : 0;
      } else if (stock.failure().isPresent() && !session.ignoresErrors()) {
        incomplete(statement.location(), stock.failure().get());
        break;
      }
    }
    return results;
  }

  /** Off for each statement anew, since the file may itself set the mode. */
  private static Rows onStock(QSession session, Statement statement, String sql) {
    EmbeddedSession hive = session.hive();
    return hive.with(
        OFF, () -> ForcedRun.hasEffect(statement) ? session.execute(statement) : hive.execute(sql));
  }

  /** Returns whether there were two results to compare. */
  private boolean judge(Trial trial, Outcome stock, GoldenRows golden, QSession session) {
    Statement statement = trial.statement();
    if (stock.failure().isPresent()) {
      boolean isFilesOwn = trial.sql().equals(statement.sql());
      if (isFilesOwn && trial.forced().failure().isPresent() && !session.ignoresErrors()) {
        incomplete(statement.location(), stock.failure().get());
      }
      return false;
    }
    if (trial.forced().failure().isPresent()) {
      add(Kind.FAILS, trial, trial.forced().failure().get());
      return false;
    }
    if (!Sql.isQuery(trial.sql())) {
      return false;
    }
    Rows forced = trial.forced().rows();
    RowDifference difference = RowComparison.asQueryAllows(trial.sql(), stock.rows(), forced);
    if (!difference.isEmpty()) {
      Predicate<Rows> isGolden =
          rows ->
              golden.has(statement)
                  && golden.compare(statement, rows, session.printsHeader()).isEmpty();
      judgeDifference(
          trial,
          difference,
          isDueToRepairs(trial, session.hive()),
          isGolden.test(stock.rows()),
          isGolden.test(forced));
    }
    return true;
  }

  /** A repair does not excuse a rewrite that acted beside it. */
  private static boolean isDueToRepairs(Trial trial, EmbeddedSession hive) {
    boolean repaired = !trial.report().repaired().isEmpty();
    if (!repaired || trial.report().fired().isEmpty()) {
      return repaired;
    }
    Outcome alone = Outcome.of(() -> hive.with(REPAIRS_ALONE, () -> hive.execute(trial.sql())));
    return alone.failure().isEmpty()
        && RowComparison.asQueryAllows(trial.sql(), alone.rows(), trial.forced().rows()).isEmpty();
  }

  private void judgeDifference(
      Trial trial,
      RowDifference difference,
      boolean repaired,
      boolean stockIsGolden,
      boolean forcedIsGolden) {
    Optional<String> opening = Sql.leavesRowsOpen(trial.sql());
    if (forcedIsGolden && !stockIsGolden) {
      add(repaired ? Kind.REPAIRED : Kind.STOCK_WRONG, trial, "the .q.out agrees; " + difference);
    } else if (opening.isPresent()) {
      add(Kind.LEFT_OPEN, trial, "it uses " + opening.get() + "; " + difference);
    } else if (stockIsGolden) {
      add(
          repaired ? Kind.REPAIRED_GOLDEN : Kind.WRONG_ROWS,
          trial,
          "the .q.out agrees with stock Hive; " + difference);
    } else {
      add(
          repaired ? Kind.REPAIRED : Kind.WRONG_ROWS,
          trial,
          "the .q.out has neither; " + difference);
    }
  }

  private void add(Kind kind, Trial trial, String detail) {
    findings.add(
        new Finding(kind, trial.statement().location(), trial.report().acted() + " " + detail));
  }

  /** The first reason stands for the file. */
  private void incomplete(String location, String reason) {
    if (findings.stream().noneMatch(finding -> finding.kind() == Kind.INCOMPLETE)) {
      findings.add(new Finding(Kind.INCOMPLETE, location, reason.replace(location + ": ", "")));
    }
  }
}
