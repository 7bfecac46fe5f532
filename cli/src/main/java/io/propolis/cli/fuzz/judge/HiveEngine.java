package io.propolis.cli.fuzz.judge;

import io.propolis.cli.fuzz.form.Probe;
import io.propolis.cli.fuzz.form.Steps;
import io.propolis.cli.fuzz.form.Target;
import io.propolis.cli.fuzz.sql.Dialect;
import io.propolis.cli.fuzz.sql.Table;
import io.propolis.cli.fuzz.sql.TableScript;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Rows;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs trials in a database of their own, creating only the tables and views that changed. */
public final class HiveEngine implements Engine, AutoCloseable {
  /**
   * What precedes every trial. Without statistics, Hive can plan a thousand reducers for a dozen
   * rows. A task that fails here fails each time.
   */
  public static final List<String> PREAMBLE =
      List.of(
          "set hive.exec.reducers.max=4",
          "set tez.am.task.max.failed.attempts=1",
          "set hive.stats.column.autogather=false",
          "CREATE DATABASE IF NOT EXISTS " + Target.DATABASE,
          "USE " + Target.DATABASE);

  private static final String TIMEOUT = "hive.query.timeout.seconds";

  private final EmbeddedSession session;
  private final Map<String, Table> loaded = new HashMap<>();

  /** The trial whose setup has run, and has not been cleaned up. */
  private Optional<Trial> standing = Optional.empty();

  /** Whether that setup is as it was made. */
  private boolean intact;

  private int runs;

  /** Takes over the session. */
  public HiveEngine(EmbeddedSession session) {
    this.session = session;
    session.set(TIMEOUT, "30");
    PREAMBLE.forEach(session::execute);
  }

  @Override
  public Explain explain(Trial trial) {
    String statement = prepare(trial).action().get(0);
    return session.with(forPlanning(trial), () -> session.explainCbo(statement));
  }

  @Override
  public List<Column> columns(Trial trial) {
    String statement = prepare(trial).action().get(0);
    return session.with(forPlanning(trial), () -> session.resultColumns(statement));
  }

  @Override
  public Outcome run(Trial trial) {
    Steps steps = prepare(trial);
    intact = !trial.form().isWrite();
    Rows rows = execute(steps.action(), trial.settings());
    Map<Probe.Aspect, List<String>> facts = new EnumMap<>(Probe.Aspect.class);
    for (Probe probe : steps.probes()) {
      Rows shown = execute(List.of(probe.sql()), withoutCbo(trial.stockSettings()));
      if (probe.aspect() == Probe.Aspect.ROWS) {
        rows = shown;
      } else {
        facts.put(probe.aspect(), probe.digest(shown));
      }
    }
    return new Outcome(rows, facts);
  }

  private Steps prepare(Trial trial) {
    trial.tables().forEach(this::load);
    Steps steps = trial.steps(++runs);
    if (!intact || !standing.map(earlier -> hasSameSetup(earlier.steps(0), steps)).orElse(false)) {
      standing.ifPresent(
          earlier -> mustExecute(earlier.steps(0).cleanup(), earlier.stockSettings()));
      standing = Optional.of(trial);
      intact = false;
      execute(steps.setup(), trial.stockSettings());
      intact = true;
    }
    return steps;
  }

  private static boolean hasSameSetup(Steps one, Steps other) {
    return one.setup().equals(other.setup())
        && one.cleanup().equals(other.cleanup())
        // The cleanup of a CREATE TABLE AS needs the settings of the trial that ran it.
        && (!one.setup().isEmpty() || one.action().equals(other.action()));
  }

  private void load(Table table) {
    Table old = loaded.put(table.name(), table);
    if (table.equals(old)) {
      return;
    }
    intact = false;
    if (old != null) {
      mustExecute(
          TableScript.drop(old, Dialect.HIVE),
          Trial.stockSettings(old.storage().isTransactional()));
    }
    mustExecute(
        TableScript.create(table, Dialect.HIVE),
        Trial.stockSettings(table.storage().isTransactional()));
  }

  /** Fails with another type of exception, which cannot pass for a failure of the trial. */
  private void mustExecute(List<String> statements, Map<String, String> settings) {
    try {
      execute(statements, settings);
    } catch (StatementException e) {
      throw new IllegalStateException("Cannot run " + statements, e);
    }
  }

  /** Returns the last statement's rows. */
  private Rows execute(List<String> statements, Map<String, String> settings) {
    Rows rows = Rows.NONE;
    for (String statement : statements) {
      rows = session.with(settings, () -> session.execute(statement));
    }
    return rows;
  }

  /**
   * Some planning never ends. Giving up early blames nobody, since a verdict rests on whole runs.
   */
  private static Map<String, String> forPlanning(Trial trial) {
    Map<String, String> settings = new HashMap<>(trial.settings());
    settings.put(TIMEOUT, "10");
    // Only this names the repairs that check values.
    settings.put("propolis.explain", "rules");
    return settings;
  }

  private static Map<String, String> withoutCbo(Map<String, String> settings) {
    Map<String, String> all = new HashMap<>(settings);
    all.put(Setting.NO_CBO.key(), Setting.NO_CBO.value());
    return all;
  }

  @Override
  public void close() {
    try (session) {
      execute(List.of("DROP DATABASE " + Target.DATABASE + " CASCADE"), Trial.stockSettings(true));
    }
  }
}
