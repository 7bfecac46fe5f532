package io.propolis.sandbox.fuzz.judge;

import io.propolis.sandbox.fuzz.sql.Dialect;
import io.propolis.sandbox.fuzz.sql.Table;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs trials in a database of their own, sending Hive only the tables and settings that changed.
 */
public final class HiveEngine implements Engine, AutoCloseable {
  private static final String DATABASE = "propolis_fuzz";

  /**
   * What precedes every trial. The database's name decides in which order Hive shares work, and
   * without statistics Hive can plan a thousand reducers for a dozen rows.
   */
  public static final List<String> PREAMBLE =
      List.of(
          "set hive.exec.reducers.max=4",
          "CREATE DATABASE IF NOT EXISTS " + DATABASE,
          "USE " + DATABASE);

  private final HiveSession session;
  private final Map<String, Table> loaded = new HashMap<>();
  private final Map<String, String> settings = new HashMap<>();

  /** Takes over the session. */
  public HiveEngine(HiveSession session) {
    this.session = session;
    session.set("hive.query.timeout.seconds", "30");
    PREAMBLE.forEach(session::execute);
  }

  @Override
  public Explain explain(Trial trial) {
    return session.explainCbo(prepare(trial));
  }

  @Override
  public Rows run(Trial trial) {
    return session.execute(prepare(trial));
  }

  private String prepare(Trial trial) {
    for (Table table : trial.tables()) {
      if (!table.equals(loaded.put(table.name(), table))) {
        apply(trial.onStockHive().withOff(Set.of()));
        load(table);
      }
    }
    apply(trial);
    return trial.query().statement(Dialect.HIVE);
  }

  private void load(Table table) {
    try {
      table.statements(Dialect.HIVE).forEach(session::execute);
    } catch (StatementException e) {
      // As another type, so that it cannot pass for a failure of the query.
      throw new IllegalStateException("Cannot load " + table.statements(Dialect.HIVE), e);
    }
  }

  private void apply(Trial trial) {
    for (Map.Entry<String, String> setting : trial.settings().entrySet()) {
      if (!setting.getValue().equals(settings.put(setting.getKey(), setting.getValue()))) {
        session.set(setting.getKey(), setting.getValue());
      }
    }
  }

  @Override
  public void close() {
    try (session) {
      session.execute("DROP DATABASE " + DATABASE + " CASCADE");
    }
  }
}
