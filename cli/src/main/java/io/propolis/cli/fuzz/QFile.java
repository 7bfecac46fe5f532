package io.propolis.cli.fuzz;

import io.propolis.cli.fuzz.form.Probe;
import io.propolis.cli.fuzz.form.Steps;
import io.propolis.cli.fuzz.judge.HiveEngine;
import io.propolis.cli.fuzz.judge.Trial;
import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.TableScript;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a trial as a qtest that needs no data set: its tables, then the statement off and on. */
final class QFile {
  private static final int MAX_COMMENT_LINES = 24;
  private static final int LONGEST_COMMENT_LINE = 400;

  private final StringBuilder text = new StringBuilder();
  private final Map<String, String> settings = new HashMap<>();

  private QFile() {}

  static String text(Trial trial, String comment) {
    QFile file = new QFile();
    file.describe(comment);
    file.set(trial.stockSettings());
    file.add(HiveEngine.PREAMBLE);
    for (Table table : trial.tables()) {
      file.add(TableScript.drop(table, Dialect.HIVE));
      file.add(TableScript.create(table, Dialect.HIVE));
    }
    file.run(trial.onStockHive(), 1);
    if (!trial.rules().isEmpty()) {
      file.run(trial, 2);
    }
    return file.text.toString();
  }

  private void describe(String comment) {
    comment
        .lines()
        .limit(MAX_COMMENT_LINES)
        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_COMMENT_LINE)))
        .forEach(line -> text.append("-- | ").append(line).append('\n'));
    text.append("-- SORT_QUERY_RESULTS\n\n");
  }

  private void run(Trial trial, int number) {
    Steps steps = trial.steps(number);
    text.append('\n');
    add(steps.setup());
    set(trial.settings());
    if (!trial.rules().isEmpty()) {
      add(List.of("EXPLAIN CBO\n" + trial.steps(0).action().get(0)));
    }
    add(steps.action());
    if (!steps.cleanup().isEmpty()) {
      set(trial.stockSettings());
    }
    add(steps.probes().stream().map(Probe::sql).toList());
    add(steps.cleanup());
  }

  private void set(Map<String, String> wanted) {
    wanted.forEach(
        (key, value) -> {
          if (!value.equals(settings.put(key, value))) {
            add(List.of("set " + key + "=" + value));
          }
        });
  }

  private void add(List<String> statements) {
    statements.forEach(sql -> text.append(sql).append(";\n"));
  }
}
