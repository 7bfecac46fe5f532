package io.propolis.sandbox.script;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import java.util.List;

/**
 * One statement of a script.
 *
 * @param sql its text, without line comments and the closing semicolon
 * @param source the name of the script
 * @param line the line on which it starts, from 1
 * @param comments the line comments since the statement before, without their dashes
 */
public record Statement(String sql, String source, int line, List<String> comments) {
  /** As compilers write it: {@code file:line}. */
  public String location() {
    return source + ":" + line;
  }

  /** Executes it; a failure's message starts with the location. */
  public Rows execute(HiveSession session) {
    try {
      return session.execute(sql);
    } catch (StatementException e) {
      throw new StatementException(location() + ": " + e.getMessage(), e);
    }
  }

  /** Whether it only reads rows, so that running it twice does no harm. */
  public boolean isQuery() {
    return Sql.isQuery(sql);
  }
}
