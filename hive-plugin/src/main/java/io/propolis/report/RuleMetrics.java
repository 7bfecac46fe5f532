package io.propolis.report;

import java.util.Collection;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.common.metrics.common.Metrics;
import org.apache.hadoop.hive.common.metrics.common.MetricsFactory;

/** Counts the work of rules, sampling and operators in Hive's metrics, for JMX and the web UI. */
public final class RuleMetrics {
  private RuleMetrics() {}

  /** Does nothing unless {@code hive.server2.metrics.enabled} is set. */
  public static void count(Collection<Report> reports) {
    Metrics metrics = MetricsFactory.getInstance();
    if (metrics == null) {
      return;
    }
    for (Report report : reports) {
      String fired = report.shadow ? "would_fire" : "fired";
      report.firings.forEach(
          (rule, firings) -> metrics.incrementCounter(name(rule, fired), firings.count));
      report.nanos.forEach(
          (rule, nanos) ->
              metrics.incrementCounter(name(rule, "micros"), TimeUnit.NANOSECONDS.toMicros(nanos)));
      report.failures.forEach(
          failure -> failure.rules.forEach(rule -> metrics.incrementCounter(name(rule, "failed"))));
    }
  }

  /** Counts the corrections and the spills of one run. */
  public static void count(RunReport run) {
    run.corrections().forEach((rule, values) -> add(name(rule, "corrected"), values));
    add("propolis_operator_spill_files", run.counts.spills);
    add("propolis_operator_spilled_bytes", run.counts.spilledBytes);
  }

  /** Counts the sampling of one statement. */
  public static void sampled(long nanos, boolean missedDeadline) {
    add("propolis_sample_micros", TimeUnit.NANOSECONDS.toMicros(nanos));
    add("propolis_sample_deadlines_missed", missedDeadline ? 1 : 0);
  }

  private static void add(String counter, long amount) {
    Metrics metrics = MetricsFactory.getInstance();
    if (metrics != null) {
      metrics.incrementCounter(counter, amount);
    }
  }

  private static String name(String rule, String counter) {
    return "propolis_rule_" + rule.replaceAll("\\W", "_") + "_" + counter;
  }
}
