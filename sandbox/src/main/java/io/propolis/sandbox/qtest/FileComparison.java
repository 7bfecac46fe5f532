package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.io.InputException;
import io.propolis.sandbox.io.TextFiles;
import io.propolis.sandbox.qtest.Finding.Kind;
import io.propolis.sandbox.qtest.Rewrite.Outcome;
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
          "propolis.explain", "rules",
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
    if (!forced.rewrites().isEmpty()) {
      GoldenRows golden =
          new GoldenRows(file, Files.exists(test.golden()) ? TextFiles.read(test.golden()) : "");
      compared = stage.play(file, OFF, session -> replay(session, file, forced.rewrites(), golden));
    }
  }

  /** Returns how many results it compared. */
  private int replay(QSession session, QFile file, List<Rewrite> rewrites, GoldenRows golden) {
    Deque<Rewrite> waiting = new ArrayDeque<>(rewrites);
    int results = 0;
    for (Statement statement : file.statements()) {
      Rewrite rewrite = waiting.peek();
      if (rewrite == null) {
        break;
      }
      boolean isRewritten = rewrite.statement().equals(statement);
      if (!isRewritten && !ForcedRun.hasEffect(statement)) {
        continue;
      }
      Outcome stock =
          Outcome.of(
              () -> onStock(session, statement, isRewritten ? rewrite.sql() : statement.sql()));
      if (isRewritten) {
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
  private boolean judge(Rewrite rewrite, Outcome stock, GoldenRows golden, QSession session) {
    Statement statement = rewrite.statement();
    if (stock.failure().isPresent()) {
      boolean isFilesOwn = rewrite.sql().equals(statement.sql());
      if (isFilesOwn && rewrite.forced().failure().isPresent() && !session.ignoresErrors()) {
        incomplete(statement.location(), stock.failure().get());
      }
      return false;
    }
    if (rewrite.forced().failure().isPresent()) {
      add(Kind.FAILS, rewrite, rewrite.forced().failure().get());
      return false;
    }
    if (!Sql.isQuery(rewrite.sql())) {
      return false;
    }
    Rows forced = rewrite.forced().rows();
    RowDifference difference = RowComparison.asQueryAllows(rewrite.sql(), stock.rows(), forced);
    if (!difference.isEmpty()) {
      Predicate<Rows> isGolden =
          rows ->
              golden.has(statement)
                  && golden.compare(statement, rows, session.printsHeader()).isEmpty();
      judgeDifference(
          rewrite,
          difference,
          isDueToRepairs(rewrite, session.hive()),
          isGolden.test(stock.rows()),
          isGolden.test(forced));
    }
    return true;
  }

  /**
   * A repair does not excuse a rewrite that acted beside it. And a rewrite may take away the
   * operator that a repair is for, so the repairs are asked alone.
   */
  private static boolean isDueToRepairs(Rewrite rewrite, EmbeddedSession hive) {
    if (rewrite.report().fired().isEmpty() && !rewrite.report().repaired().isEmpty()) {
      return true;
    }
    Outcome alone = Outcome.of(() -> hive.with(REPAIRS_ALONE, () -> hive.execute(rewrite.sql())));
    return alone.failure().isEmpty()
        && RowComparison.asQueryAllows(rewrite.sql(), alone.rows(), rewrite.forced().rows())
            .isEmpty()
        && hive.with(REPAIRS_ALONE, () -> hive.explainCbo(rewrite.sql())).mayBeRepaired();
  }

  private void judgeDifference(
      Rewrite rewrite,
      RowDifference difference,
      boolean repaired,
      boolean stockIsGolden,
      boolean forcedIsGolden) {
    Optional<String> opening = Sql.leavesRowsOpen(rewrite.sql());
    if (forcedIsGolden && !stockIsGolden) {
      add(repaired ? Kind.REPAIRED : Kind.STOCK_WRONG, rewrite, "the .q.out agrees; " + difference);
    } else if (opening.isPresent()) {
      add(Kind.LEFT_OPEN, rewrite, "it uses " + opening.get() + "; " + difference);
    } else if (stockIsGolden) {
      add(
          repaired ? Kind.REPAIRED_GOLDEN : Kind.WRONG_ROWS,
          rewrite,
          "the .q.out agrees with stock Hive; " + difference);
    } else {
      add(
          repaired ? Kind.REPAIRED : Kind.WRONG_ROWS,
          rewrite,
          "the .q.out has neither; " + difference);
    }
  }

  private void add(Kind kind, Rewrite rewrite, String detail) {
    findings.add(
        new Finding(kind, rewrite.statement().location(), rewrite.report().acted() + " " + detail));
  }

  /** The first reason stands for the file. */
  private void incomplete(String location, String reason) {
    if (findings.stream().noneMatch(finding -> finding.kind() == Kind.INCOMPLETE)) {
      findings.add(new Finding(Kind.INCOMPLETE, location, reason.replace(location + ": ", "")));
    }
  }
}
