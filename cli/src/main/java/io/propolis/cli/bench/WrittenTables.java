package io.propolis.cli.bench;

import io.propolis.cli.measure.Mode;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the tables that a statement writes to, and reads them back. */
final class WrittenTables {
  private static final Pattern TARGET =
      Pattern.compile(
          "(?i)\\b(?:insert\\s+(?:overwrite\\s+table|into(?:\\s+table)?)|merge\\s+into"
              + "|^\\s*create\\s+table|^\\s*delete\\s+from|^\\s*update)\\s+(\\w+(?:\\.\\w+)?)(?=[\\s(])");

  private WrittenTables() {}

  /** Returns their names, each once. A name in back quotes is not recognised. */
  static List<String> of(String sql) {
    return TARGET
        .matcher(Sql.words(sql.replace('`', '!')))
        .results()
        .map(match -> match.group(1).toLowerCase(Locale.ROOT))
        .distinct()
        .toList();
  }

  /** Returns the rows of each, also from the folders that the branches of a union write. */
  static List<Rows> read(EmbeddedSession session, String sql) {
    Mode.OFF.applyTo(session);
    return session.with(
        Map.of("mapreduce.input.fileinputformat.input.dir.recursive", "true"),
        () -> of(sql).stream().map(table -> session.execute("SELECT * FROM " + table)).toList());
  }
}
