package io.propolis.hive;

import io.propolis.api.Pass;
import io.propolis.api.Registry;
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
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;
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

  /** Those of the planning that ended last, until Hive collects that plan's columns. */
  private @Nullable RemovedColumns removedColumns;

  Statement(HiveConf conf) {
    this.conf = conf;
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

  RemovedColumns newRemovedColumns() {
    return new RemovedColumns(conf);
  }

  void planned(RemovedColumns removed) {
    removedColumns = removed;
  }

  void addRemovedColumns(ColumnAccessInfo access) {
    if (removedColumns != null) {
      removedColumns.addTo(access);
      removedColumns = null;
    }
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

  void prepareRetry(Throwable failure) {
    rejection = Failure.rejection(reports.values(), failure);
    reports.clear();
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
