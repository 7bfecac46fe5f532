package io.propolis.report;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.common.metrics.common.Metrics;
import org.apache.hadoop.hive.common.metrics.common.MetricsFactory;

/** Counts each rule's work in Hive's own metrics, from where it reaches JMX and the web UI. */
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

  /** Takes the values that each repair has corrected in one run. */
  public static void corrected(Map<String, Long> values) {
    Metrics metrics = MetricsFactory.getInstance();
    if (metrics != null) {
      values.forEach((rule, count) -> metrics.incrementCounter(name(rule, "corrected"), count));
    }
  }

  private static String name(String rule, String counter) {
    return "propolis_rule_" + rule.replaceAll("\\W", "_") + "_" + counter;
  }
}
