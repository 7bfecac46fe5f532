package io.propolis.sandbox.hive;

import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.rows.Row;
import io.propolis.sandbox.rows.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.VariableSubstitution;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.LeanDagUtils;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hive.common.util.HiveStringUtils;
import org.apache.tez.common.counters.CounterGroup;
import org.apache.tez.common.counters.TezCounter;
import org.apache.tez.common.counters.TezCounters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session on the {@link EmbeddedHive}. One thread may use it at a time. */
public final class EmbeddedSession implements HiveSession {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedSession.class);
  private static final int FETCH_SIZE = 1000;

  private final HiveConf conf;
  private final boolean lean;
  private final SessionState state;
  private final ByteArrayOutputStream console = new ByteArrayOutputStream();
  private final List<TezCounters> counters = new ArrayList<>();
  private Set<String> lineage = Set.of();

  EmbeddedSession(HiveConf conf, boolean lean) {
    this.lean = lean;
    this.conf = conf;
    conf.set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, RowFormatter.class.getName());
    state = new SessionState(conf);
    try {
      state.out = new SessionStream(console, true, StandardCharsets.UTF_8.name());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    state.err = state.out;
    state.info = state.out;
    state.setIsQtestLogging(true);
    SessionState.start(state);
  }

  @Override
  public Rows execute(String sql) {
    return execute(sql, true);
  }

  @Override
  public void executeUnfetched(String sql) {
    execute(sql, false);
  }

  @SuppressWarnings("try") // CommandProcessor.close() declares Exception.
  private Rows execute(String sql, boolean fetches) {
    attach();
    console.reset();
    counters.clear();
    String command = HiveStringUtils.removeComments(sql).strip();
    String[] words = command.split("\\s+", -1);
    try (CommandProcessor processor = CommandProcessorFactory.get(words, conf)) {
      if (processor instanceof IDriver driver) {
        return runSql(driver, sql, fetches);
      }
      return processor == null
          ? Rows.NONE
          : runCommand(processor, command.substring(words[0].length()).strip());
    } catch (CommandProcessorException e) {
      throw new StatementException(Objects.toString(e.getMessage(), e.toString()), e);
    } catch (Exception | AssertionError | LinkageError | VirtualMachineError e) {
      LOG.error("Hive threw out of: {}", sql, e);
      throw new StatementException("FAILED: " + e, e);
    }
  }

  /** Compiles a query without running it, and returns the columns of its result. */
  public List<Column> resultColumns(String sql) {
    return compile(sql, driver -> columns(driver.getSchema()));
  }

  /** Compiles a statement without running it, and returns what a reader finds in the driver. */
  public <T> T compile(String sql, Function<IDriver, T> reader) {
    attach();
    console.reset();
    IDriver driver = DriverFactory.newDriver(conf);
    Deadline deadline = deadline(driver);
    try {
      driver.compileAndRespond(sql);
      return reader.apply(driver);
    } catch (CommandProcessorException | RuntimeException | AssertionError e) {
      throw new StatementException(Objects.toString(e.getMessage(), e.toString()), e);
    } finally {
      deadline.lift();
      driver.close();
      driver.destroy();
    }
  }

  /** The value of a setting, or the empty string. */
  public String get(String key) {
    return conf.get(key, "");
  }

  /** Does some work under other settings, then puts the session's own back. */
  public <T> T with(Map<String, String> settings, Supplier<T> work) {
    Map<String, Optional<String>> own = new HashMap<>();
    settings.keySet().forEach(key -> own.put(key, Optional.ofNullable(conf.getRaw(key))));
    settings.forEach(conf::set);
    try {
      return work.get();
    } finally {
      own.forEach(
          (key, value) ->
              value.ifPresentOrElse(text -> conf.set(key, text), () -> conf.unset(key)));
    }
  }

  /** The text with Hive's variables, such as {@code ${hiveconf:key}}, filled in. */
  public String substitute(String text) {
    return new VariableSubstitution(state::getHiveVariables).substitute(conf, text);
  }

  /** What Hive printed during the last statement: warnings, errors and the output of hooks. */
  public String console() {
    return console.toString(StandardCharsets.UTF_8);
  }

  /** Tez's counters for the last statement, such as {@code SHUFFLE_BYTES}, summed over its DAGs. */
  public Map<String, Long> counters() {
    Map<String, Long> totals = new TreeMap<>();
    for (TezCounters dag : counters) {
      for (CounterGroup group : dag) {
        // Groups with an underscore repeat the totals for one vertex or edge.
        if (!group.getName().contains("_")) {
          for (TezCounter counter : group) {
            totals.merge(counter.getName(), counter.getValue(), Long::sum);
          }
        }
      }
    }
    return totals;
  }

  /** The source columns of the last statement's results, if the session computes lineage. */
  public Set<String> lineage() {
    return lineage;
  }

  @Override
  public void close() {
    attach();
    try {
      state.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Thread.currentThread().setContextClassLoader(EmbeddedSession.class.getClassLoader());
    }
  }

  /** Hive finds the session and its class loader through the current thread. */
  private void attach() {
    SessionState.setCurrentSessionState(state);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
  }

  /** Runs SET, DFS or the like. What it prints is its result, which has no columns. */
  private Rows runCommand(CommandProcessor processor, String arguments)
      throws CommandProcessorException {
    try {
      processor.run(arguments);
    } catch (CommandProcessorException e) {
      state.out.printf(
          "Query returned non-zero code: %d, cause: %s%n", e.getResponseCode(), e.getMessage());
      throw e;
    }
    List<Row> printed = Rows.ofLines(console().lines().toList()).rows();
    console.reset();
    return new Rows(List.of(), printed);
  }

  private Deadline deadline(IDriver driver) {
    return new Deadline(
        driver,
        HiveConf.toTime(get("hive.query.timeout.seconds"), TimeUnit.SECONDS, TimeUnit.SECONDS));
  }

  private Rows runSql(IDriver driver, String sql, boolean fetches)
      throws CommandProcessorException, IOException {
    Deadline deadline = deadline(driver);
    try {
      driver.compileAndRespond(sql);
      List<TezTask> dags = Utilities.getTezTasks(driver.getPlan().getRootTasks());
      if (lean) {
        dags.forEach(LeanDagUtils::useIn);
      }
      driver.run();
      lineage = SourceColumns.of(driver.getQueryState().getLineageState().getIndex());
      dags.stream().map(TezTask::getTezCounters).filter(Objects::nonNull).forEach(counters::add);
      return fetches ? fetch(driver) : Rows.NONE;
    } finally {
      deadline.lift();
      driver.close();
      driver.destroy();
    }
  }

  private static Rows fetch(IDriver driver) throws IOException {
    driver.setMaxRows(FETCH_SIZE);
    List<Row> rows = new ArrayList<>();
    List<Object> batch = new ArrayList<>();
    while (driver.getResults(batch)) {
      for (Object fetched : batch) {
        rows.add(fetched instanceof Row row ? row : new Row(List.of(String.valueOf(fetched))));
      }
      batch.clear();
    }
    return new Rows(columns(driver.getSchema()), rows);
  }

  private static List<Column> columns(Schema schema) {
    if (schema == null || !schema.isSetFieldSchemas()) {
      return List.of();
    }
    return schema.getFieldSchemas().stream()
        .map(field -> new Column(field.getName(), field.getType()))
        .toList();
  }
}
