package io.propolis.hive.statement;

import io.propolis.api.ValueRepair;
import io.propolis.api.plan.OwnOperator;
import io.propolis.engine.Gate;
import io.propolis.engine.PhysicalPipeline;
import io.propolis.engine.Pipeline;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Detail;
import io.propolis.estimate.metastore.Sampler;
import io.propolis.hive.modes.Computations;
import io.propolis.report.ExplainOutput;
import io.propolis.report.Failure;
import io.propolis.report.OperatorLog;
import io.propolis.report.Report;
import io.propolis.report.RuleMetrics;
import io.propolis.report.RunReport;
import io.propolis.weave.Current;
import io.propolis.weave.WovenRepair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.jspecify.annotations.Nullable;

/**
 * All that Propolis knows of one statement. It lives on the compiling thread, and only that long.
 */
public final class Statement extends Current {
  private final HiveConf conf;
  private final String command;
  private final Supplier<String> text;
  private final Function<Map<String, Optional<String>>, Optional<StockAnalysis>> analyzer;

  /** The session's values of the settings that are overridden at the moment. */
  private final Map<String, Optional<String>> replaced = new HashMap<>();

  private String sql = "";
  private @Nullable String fingerprint;
  private Optional<StockAnalysis> stock = Optional.empty();
  private boolean analyzed;
  private @Nullable Settings settings;
  private @Nullable Sampler sampler;
  private boolean isRetry;
  private boolean isJarRefused;
  private boolean mayShareJoins = true;
  private Attempt attempt = new Attempt();

  /** What one compilation of the statement has done. */
  private static final class Attempt {
    /** A query with masks is planned twice by one planner, and only the second plan counts. */
    final Map<CalcitePlanner, Report> plannings = new LinkedHashMap<>();

    final List<Lineage> lineages = new ArrayList<>();
    final Map<Class<?>, Object> states = new HashMap<>();
    @Nullable Gate gate;
    boolean shipsJar;

    /** What happens before, between and after the plannings. */
    @Nullable Report report;

    /** The plan that Hive is turning into operators, if Propolis has changed it. */
    @Nullable FinalPlan finalPlan;
  }

  /** Creates a statement that no driver compiles. */
  public Statement(HiveConf conf) {
    this(conf, "", () -> "", own -> Optional.empty());
  }

  /** Asks for the text when planning starts, by when Hive has filled in its variables. */
  Statement(
      HiveConf conf,
      String command,
      Supplier<String> text,
      Function<Map<String, Optional<String>>, Optional<StockAnalysis>> analyzer) {
    this.conf = conf;
    this.command = command;
    this.text = text;
    this.analyzer = analyzer;
  }

  /** Creates a statement that takes its settings from the configuration alone. */
  static Statement withoutOverrides(HiveConf conf) {
    Statement statement = new Statement(conf);
    statement.settings = new Settings(conf, Server.settings());
    return statement;
  }

  /** Returns the statement that this thread compiles. */
  public static Optional<Statement> current() {
    return bound().map(Statement.class::cast);
  }

  /** The same, unless its mode is off. */
  public static Optional<Statement> active() {
    return current().filter(it -> !it.gate().isOff());
  }

  @Override
  public Gate gate() {
    if (attempt.gate == null) {
      attempt.gate = new Gate(settings(), isRetry);
    }
    return attempt.gate;
  }

  public HiveConf conf() {
    return conf;
  }

  /** Reads the settings on first use, so that a statement which is never planned pays nothing. */
  public Settings settings() {
    if (settings == null) {
      sql = text.get();
      settings = new Settings(conf, Server.settings(), new ServerOverrides(this::fingerprint, sql));
    }
    return settings;
  }

  /** Returns the statement as the driver was given it, with its variables. */
  String command() {
    return command;
  }

  /** Returns the lineage of each plan so far: one for each materialized CTE, and the last. */
  List<Lineage> lineages() {
    return attempt.lineages;
  }

  String fingerprint() {
    if (fingerprint == null) {
      fingerprint = Fingerprint.of(sql);
    }
    return fingerprint;
  }

  String queryId() {
    return conf.get("hive.query.id", "unknown");
  }

  /** Returns the report of a planning that starts now. */
  public Report startReport(CalcitePlanner planner, boolean explained) {
    Detail detail = explained ? settings().explain() : Detail.OFF;
    Report report =
        new Report(gate().isShadow(), detail.compareTo(Detail.PHASES) >= 0, detail == Detail.RULES);
    attempt.plannings.put(planner, report);
    return report;
  }

  /** Returns the rules for the vertices that Hive has just built. */
  public PhysicalPipeline physicalPipeline() {
    return new PhysicalPipeline(gate(), observer());
  }

  /** Returns the statement's one sampler, so that all its plannings share a budget. */
  public Sampler sampler(Function<BiConsumer<String, String>, Sampler> factory) {
    if (sampler == null) {
      sampler = factory.apply((table, what) -> observer().estimated(table, what));
    }
    return sampler;
  }

  /** Has Hive see another value of a setting, and returns what ends that. Stock Hive does not. */
  public Runnable override(HiveConf target, String key, String value) {
    Optional<String> own = Optional.ofNullable(target.getRaw(key));
    replaced.put(key, own);
    target.set(key, value);
    return () -> {
      replaced.remove(key);
      StockAnalysis.restore(target, key, own);
    };
  }

  /** Returns the one object of a class that lasts as long as this compilation. */
  public <T> T state(Class<T> type, Function<Statement, T> factory) {
    return type.cast(attempt.states.computeIfAbsent(type, it -> factory.apply(this)));
  }

  /** Takes the first and the last plan of a planning, and returns what Hive is to translate. */
  public RelNode planned(CalcitePlanner planner, RelNode first, RelNode last, Pipeline pipeline) {
    FinalPlan changed =
        pipeline.hasChanged()
                || gate()
                    .hasApplied(
                        entry ->
                            entry.rule() instanceof WovenRepair
                                && !(entry.rule() instanceof ValueRepair))
            ? new FinalPlan(planner, this, first, pipeline.hasRewritten())
            : null;
    attempt.finalPlan = changed;
    return changed == null ? last : changed.prepare(last);
  }

  Optional<FinalPlan> finalPlan() {
    return Optional.ofNullable(attempt.finalPlan);
  }

  /** Analyzes the statement as stock Hive does, the first time that it is asked. */
  Optional<StockAnalysis> stock() {
    if (!analyzed) {
      analyzed = true;
      stock = analyzer.apply(replaced);
    }
    return stock;
  }

  /** Finds out by a second analysis, so ask only when it matters. */
  public boolean compilesOnStockHive() {
    return stock().isPresent();
  }

  /** Finds out by a second analysis, so ask only when it matters. */
  public Optional<Computations> stockComputations() {
    return stock().map(it -> it.computations);
  }

  /** Returns what {@link #state} came to in the analysis without rules, if that compiles. */
  public <T> Optional<T> stockState(Class<T> type) {
    return stock().map(it -> type.cast(it.states.get(type)));
  }

  Map<Class<?>, Object> states() {
    return attempt.states;
  }

  /** Returns what to throw, so that the statement is compiled again without rewrites. */
  public RuntimeException withdrawal(String reason) {
    return new Withdrawal(reason);
  }

  /** Returns what to throw, so that it is compiled again with all rewrites but shared joins. */
  public static RuntimeException withdrawalOfSharedJoins() {
    return new Withdrawal("Hive has not merged the copies of a shared join", true);
  }

  /** Returns false after that withdrawal. */
  public boolean mayShareJoins() {
    return mayShareJoins;
  }

  /** Forgets what has been planned, and shares no join from now on. */
  void forgoSharedJoins() {
    mayShareJoins = false;
    OperatorJar.withdrawFrom(conf);
    attempt = new Attempt();
  }

  /** Adds a line to EXPLAIN CBO. */
  public void note(String text) {
    observer().note(text);
  }

  /** Returns whether a plan differs by now from the one that stock Hive would have. */
  public boolean hasChangedPlan() {
    return attempt.gate != null && attempt.gate.hasChangedPlan();
  }

  /** Returns whether a rewrite of any kind has acted. */
  public boolean isRewritten() {
    return attempt.gate != null && attempt.gate.hasRewritten();
  }

  /** Returns whether a repair will check values while the statement runs. */
  boolean isGuarded() {
    return attempt.gate != null && attempt.gate.hasApplied(it -> it.rule() instanceof ValueRepair);
  }

  /** Returns whether its tasks can load the classes of {@code io.propolis.exec}. */
  public boolean admitsOwnClasses() {
    return !isJarRefused && OwnOperator.canRun(conf);
  }

  /** Returns whether all the repairs of values are on, and can act in its tasks. */
  public boolean repairsValues() {
    return admitsOwnClasses()
        && settings().entries().stream()
            .filter(entry -> entry.rule() instanceof ValueRepair)
            .allMatch(gate()::isOn);
  }

  /** Has those classes shipped with the plan. */
  public void shipOwnClasses() {
    if (!attempt.shipsJar) {
      OperatorJar.shipWith(conf);
      attempt.shipsJar = true;
    }
  }

  /** They could not be shipped, so that even the repairs must do without them from now on. */
  void forgoOwnClasses() {
    isJarRefused = true;
  }

  boolean mayRetry() {
    return !isRetry && isRewritten() && !settings().isStrict();
  }

  /** Returns whether it gets a second try if our classes cannot be shipped. */
  boolean mayRetryWithoutJar() {
    return attempt.shipsJar && !isRetry && !settings().isStrict();
  }

  List<String> rewrites() {
    return Report.rewritesOf(reports());
  }

  /** Forgets what has been planned, and plans with repairs alone from now on. */
  void forgoRewrites(Failure reason) {
    isRetry = true;
    OperatorJar.withdrawFrom(conf);
    attempt = new Attempt();
    observer().rejected(reason);
  }

  @Override
  protected Report observer() {
    if (attempt.report == null) {
      attempt.report = new Report(gate().isShadow(), false, settings().explain() == Detail.RULES);
    }
    return attempt.report;
  }

  private List<Report> reports() {
    List<Report> reports = new ArrayList<>(attempt.plannings.values());
    Optional.ofNullable(attempt.report).ifPresent(reports::add);
    return reports;
  }

  /** Writes the log lines and the metrics of a statement that has compiled. */
  void record(boolean onlyExplained) {
    if (!reports().isEmpty()) {
      if (!onlyExplained && settings().isLogged()) {
        OperatorLog.changes(queryId(), this::fingerprint, reports());
      }
      OperatorLog.problems(queryId(), reports());
      RuleMetrics.count(reports());
    }
    if (sampler != null) {
      RuleMetrics.sampled(sampler.nanosSpent(), sampler.hasMissedDeadline());
    }
  }

  /** Starts the report of its run; null if it was never planned, as DDL is not, or is off. */
  @Nullable RunReport runReport(long compileNanos) {
    if (attempt.gate == null || gate().isOff()) {
      return null;
    }
    return new RunReport(
            queryId(), fingerprint(), gate().modeName(), reports(), settings().isLogged())
        .compiledIn(compileNanos, sampler == null ? 0 : sampler.nanosSpent());
  }

  /** Has EXPLAIN say how far rewrites reach into a statement with several INSERT clauses. */
  void noteMultiInsert() {
    if (!gate().isOff()) {
      observer()
          .note(
              attempt.plannings.isEmpty()
                  ? "Hive plans this multi-insert without CBO, so only physical rules reach it"
                  : "rewrites reach the FROM clause of a multi-insert, but not its INSERT clauses");
    }
  }

  /** Returns Hive's EXPLAIN CBO output with what Propolis has to say. */
  String explain(String plan, boolean formatted) {
    if (reports().isEmpty() || settings().explain() == Detail.OFF) {
      return plan;
    }
    ExplainOutput output = new ExplainOutput(reports(), settings().heldBack());
    return formatted ? output.appendToJson(plan) : output.appendToText(plan);
  }
}
