package io.propolis.cli.bench;

import io.propolis.cli.measure.Mode;
import io.propolis.sandbox.hive.HiveSession;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** A way to run a workload. */
enum Contender {
  /** The query as written, with the plugin off. */
  STOCK,
  /** The query as written, with the plugin on. */
  PLUGIN,
  /** The reference rewrite, with the plugin off. */
  REFERENCE,
  /** What a user would try without the plugin: Hive's own aggregate push-down. */
  TRANSPOSE,
  /** Hive as distributions ship it, with the plugin off. */
  TUNED,
  /** The plugin on top of that. */
  BOTH,
  /** The query as written, on Spark SQL. */
  SPARK;

  /** Map joins may take a third of the sandbox's container of 1 GB. */
  private static final Map<String, String> TUNING =
      Map.of(
          "hive.auto.convert.join.noconditionaltask.size", Long.toString((1L << 30) / 3),
          "hive.optimize.dynamic.partition.hashjoin", "true",
          "hive.vectorized.execution.mapjoin.native.fast.hashtable.enabled", "true",
          "hive.vectorized.execution.mapjoin.minmax.enabled", "true");

  String title() {
    return StringUtils.capitalize(toString());
  }

  boolean canRun(Workload workload) {
    return switch (this) {
      case PLUGIN, BOTH -> true;
      case REFERENCE -> workload.reference() != null;
      case SPARK ->
          Tables.of(workload).isGenerated()
              && workload.setup().isEmpty()
              && workload.reset().isEmpty()
              && !workload.isTooLargeForStock();
      default -> !workload.isTooLargeForStock();
    };
  }

  boolean hasPlugin() {
    return this == PLUGIN || this == BOTH;
  }

  /** Returns Hive's settings for its runs. */
  Map<String, String> settings() {
    return switch (this) {
      case TRANSPOSE -> Map.of("hive.transpose.aggr.join", "true");
      case TUNED, BOTH -> TUNING;
      default -> Map.of();
    };
  }

  /** Sets the session up for this contender, and gives the statement to run. */
  String prepare(HiveSession session, Workload workload) {
    (hasPlugin() ? Mode.ON : Mode.OFF).applyTo(session);
    return this == REFERENCE ? Objects.requireNonNull(workload.reference()) : workload.query();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
