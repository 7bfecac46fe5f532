package io.propolis.hive;

import io.propolis.api.Pass;
import io.propolis.api.Registry;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.Pipeline;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Detail;
import io.propolis.report.ExplainOutput;
import io.propolis.report.Failure;
import io.propolis.report.OperatorLog;
import io.propolis.report.Report;
import io.propolis.report.RuleMetrics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.jspecify.annotations.Nullable;

/**
 * All that Propolis knows of one statement. It lives on the compiling thread, and only that long.
 */
final class Statement {
  private static final ThreadLocal<Statement> CURRENT = new ThreadLocal<>();

  private final HiveConf conf;

  /** A query with masks is planned twice by one planner, and only the second plan counts. */
  private final Map<Object, Report> reports = new LinkedHashMap<>();

  private final List<Pipeline> pipelines = new ArrayList<>();
  private @Nullable Settings settings;
  private @Nullable Failure rejection;

  /** The plan that Hive is turning into operators, if Propolis has changed it. */
  private @Nullable FinalPlan finalPlan;

  private final Supplier<Optional<StockAnalysis>> analyzer;
  private @Nullable Optional<StockAnalysis> stock;

  /** Creates a statement that no driver compiles. */
  Statement(HiveConf conf) {
    this(conf, Optional::empty);
  }

  Statement(HiveConf conf, Supplier<Optional<StockAnalysis>> analyzer) {
    this.conf = conf;
    this.analyzer = analyzer;
  }

  static Optional<Statement> current() {
    Statement statement = CURRENT.get();
    if (statement == null) {
      CURRENT.remove();
    }
    return Optional.ofNullable(statement);
  }

  void bind() {
    CURRENT.set(this);
  }

  static void unbind() {
    CURRENT.remove();
  }

  HiveConf conf() {
    return conf;
  }

  /** Read on first use, so that a statement which is never planned pays nothing. */
  Settings settings() {
    if (settings == null) {
      settings = new Settings(conf, Server.catalog());
    }
    return settings;
  }

  Report startReport(CalcitePlanner planner, boolean explained) {
    Detail detail = explained ? settings().explain() : Detail.OFF;
    Report report =
        new Report(
            settings().mode() == Settings.Mode.SHADOW,
            detail.compareTo(Detail.PHASES) >= 0,
            detail == Detail.RULES);
    if (rejection != null) {
      report.rejected(rejection);
    }
    reports.put(planner, report);
    return report;
  }

  void watch(Pipeline pipeline) {
    pipelines.add(pipeline);
  }

  void planned(@Nullable FinalPlan plan) {
    finalPlan = plan;
  }

  Optional<FinalPlan> finalPlan() {
    return Optional.ofNullable(finalPlan);
  }

  /** Analyzes the statement as stock Hive does, the first time that it is asked. */
  Optional<StockAnalysis> stock() {
    if (stock == null) {
      stock = analyzer.get();
    }
    return stock;
  }

  Optional<PlanningFailure> fatalFailure() {
    return pipelines.stream()
        .map(Pipeline::fatalFailure)
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst();
  }

  boolean isRetry() {
    return rejection != null;
  }

  boolean hasChangedPlan() {
    return pipelines.stream().anyMatch(Pipeline::hasChanged);
  }

  boolean mayRetry() {
    return !isRetry()
        && pipelines.stream().anyMatch(Pipeline::hasRewritten)
        && !settings().isStrict();
  }

  List<String> rewrites() {
    return Report.rewritesOf(reports.values());
  }

  /** Forgets what has been planned, and plans with repairs alone from now on. */
  void forgoRewrites(Failure reason) {
    rejection = reason;
    reports.clear();
    pipelines.clear();
    finalPlan = null;
  }

  /**
   * The results cache serves all sessions, by query text. Sessions may differ in their rows only by
   * their repairs and by passes of their own making, so the key names those.
   */
  String cacheKeySuffix() {
    if (settings().mode() != Settings.Mode.ON) {
      return "";
    }
    Registry registry = Server.catalog().registry();
    StringJoiner suffix = new StringJoiner(" ", "\n-- Propolis: ", "").setEmptyValue("");
    registry.guards().stream()
        .filter(settings().switches()::isOn)
        .map(Registry::nameOf)
        .forEach(suffix::add);
    for (Pass pass : settings().passes()) {
      if (pass.isRepair() || !pass.isOnByDefault() || !registry.passes().contains(pass)) {
        settings().switches().rulesOf(pass).forEach(rule -> suffix.add(rule + "@" + pass.place()));
      }
    }
    return suffix.toString();
  }

  /** Writes the log line and the metrics of a statement that has compiled. */
  void record() {
    if (!reports.isEmpty()) {
      OperatorLog.write(conf.get("hive.query.id", "unknown"), reports.values());
      RuleMetrics.count(reports.values());
    }
  }

  /** Returns Hive's EXPLAIN CBO output with what Propolis has to say. */
  String explain(String plan, boolean formatted) {
    if (reports.isEmpty() || settings().explain() == Detail.OFF) {
      return plan;
    }
    ExplainOutput output = new ExplainOutput(reports.values());
    return formatted ? output.appendToJson(plan) : output.appendToText(plan);
  }
}
