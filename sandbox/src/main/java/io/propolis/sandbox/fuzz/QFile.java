package io.propolis.sandbox.fuzz;

import io.propolis.sandbox.fuzz.judge.HiveEngine;
import io.propolis.sandbox.fuzz.judge.Trial;
import io.propolis.sandbox.fuzz.sql.Dialect;
import io.propolis.sandbox.fuzz.sql.Table;

/** Writes a trial as a qtest that needs no data set: its tables, then the query off and on. */
final class QFile {
  private static final int MOST_COMMENT_LINES = 24;
  private static final int LONGEST_COMMENT_LINE = 400;

  private QFile() {}

  static String text(Trial trial, String comment) {
    StringBuilder text = new StringBuilder();
    comment
        .lines()
        .limit(MOST_COMMENT_LINES)
        .map(line -> line.substring(0, Math.min(line.length(), LONGEST_COMMENT_LINE)))
        .forEach(line -> text.append("-- | ").append(line).append('\n'));
    text.append("-- SORT_QUERY_RESULTS\n\nset propolis.mode=off;\n");
    HiveEngine.PREAMBLE.forEach(sql -> text.append(sql).append(";\n"));
    for (Table table : trial.tables()) {
      table.statements(Dialect.HIVE).forEach(sql -> text.append(sql).append(";\n"));
    }
    text.append('\n');
    trial.off().stream().sorted().forEach(feature -> set(text, feature.key(), "false"));
    String query = trial.query().statement(Dialect.HIVE) + ";\n";
    text.append(query);
    if (!trial.rules().isEmpty()) {
      text.append('\n');
      trial.settings().entrySet().stream()
          .filter(setting -> setting.getKey().startsWith("propolis."))
          .forEach(setting -> set(text, setting.getKey(), setting.getValue()));
      text.append("EXPLAIN CBO\n").append(query).append('\n').append(query);
    }
    return text.toString();
  }

  private static void set(StringBuilder text, String key, String value) {
    text.append("set ").append(key).append('=').append(value).append(";\n");
  }
}
