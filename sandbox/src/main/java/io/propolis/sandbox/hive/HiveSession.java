package io.propolis.sandbox.hive;

import io.propolis.sandbox.rows.Rows;

/** A session on a Hive, embedded or remote. Its methods throw {@link StatementException}. */
public interface HiveSession extends AutoCloseable {
  /** Runs one statement, with no closing semicolon, and fetches all its rows. */
  Rows execute(String sql);

  /** Runs one statement to its end, and need not fetch its rows. */
  default void executeUnfetched(String sql) {
    execute(sql);
  }

  /** Changes a setting for this session. */
  default void set(String key, String value) {
    execute("SET " + key + "=" + value);
  }

  /** Plans a statement without running it. */
  default Explain explainCbo(String sql) {
    return Explain.of(execute("EXPLAIN CBO " + sql));
  }

  @Override
  void close();
}
