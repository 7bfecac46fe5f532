package io.propolis.report;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.QueryPlan;

/** What one run of a statement took, from the start of its compilation. */
public final class RunReport {
  final String queryId;
  private final String fingerprint;
  private final String mode;
  private final List<String> rewrites;
  private final List<String> repairs;
  private final Map<String, Long> corrections = new TreeMap<>();
  private final boolean isLogged;
  private long nanos;
  private long samplingNanos;
  private long startedAt;
  private boolean isRunning;
  private boolean hasFailed;
  JobCounts counts = new JobCounts();

  /** Takes a statement that has compiled. In shadow mode its rules are those that would act. */
  public RunReport(
      String queryId,
      String fingerprint,
      String mode,
      Collection<Report> reports,
      boolean isLogged) {
    this.queryId = queryId;
    this.fingerprint = fingerprint;
    this.mode = mode;
    this.isLogged = isLogged;
    rewrites = Report.rewritesOf(reports);
    repairs =
        Report.firingsOf(reports).stream()
            .filter(fired -> fired.repair)
            .map(fired -> fired.rule)
            .collect(Collectors.toList());
  }

  /** Adds the time of a compilation, and the part of it that went into sampling. */
  public RunReport compiledIn(long total, long sampling) {
    nanos += total;
    samplingNanos += sampling;
    return this;
  }

  /** Adds the time of an earlier try of the same query, for which its user has waited too. */
  public void continueFrom(RunReport earlier) {
    if (earlier.queryId.equals(queryId)) {
      compiledIn(earlier.nanos, earlier.samplingNanos);
    }
  }

  /** Starts the clock again. It stands still while the statement waits for a thread or a lock. */
  public void start() {
    startedAt = System.nanoTime();
    isRunning = true;
  }

  /** Reads the counters of a plan whose tasks have ended. */
  public void count(QueryPlan plan, Configuration conf) {
    counts = new JobCounts(plan, conf);
  }

  /**
   * Stops the clock, and returns whether the run had started.
   *
   * @param fetched the values that repairs corrected outside any task
   */
  public boolean end(boolean failed, Map<String, Long> fetched) {
    if (!isRunning) {
      return false;
    }
    isRunning = false;
    nanos += System.nanoTime() - startedAt;
    hasFailed = failed;
    if (!failed) {
      corrections.putAll(counts.corrections);
      fetched.forEach((repair, values) -> corrections.merge(repair, values, Long::sum));
    }
    return true;
  }

  /** Returns how many values each repair has corrected. */
  public Map<String, Long> corrections() {
    return Collections.unmodifiableMap(corrections);
  }

  /** A statement that ran no job, and that Propolis left alone, has nothing to tell. */
  boolean isLogged() {
    return isLogged
        && (counts.hasJob || !rewrites.isEmpty() || !repairs.isEmpty() || !corrections.isEmpty());
  }

  /**
   * Returns the fields of the log line. Without a job there are no figures: the rows came from the
   * results cache, or the client's fetching does the work.
   */
  String fields() {
    StringJoiner line = new StringJoiner("; ");
    line.add("mode=" + mode).add("statement=" + fingerprint);
    add(line, "rewrites", rewrites);
    add(line, "repairs", repairs);
    add(line, "corrected", corrections.keySet());
    if (counts.hasJob) {
      line.add(seconds("seconds", nanos / 1e9)).add(seconds("sampling", samplingNanos / 1e9));
      if (counts.taskMillis > 0) {
        line.add(seconds("task", counts.taskMillis / 1e3));
        line.add("rows=" + counts.rows).add("shuffled=" + counts.shuffledBytes);
      }
      add(line, "spilled", counts.spilledBytes);
      add(line, "input", counts.inputBytes);
    }
    return line.add(
            (hasFailed ? "failed=" : "ended=") + Instant.now().truncatedTo(ChronoUnit.MILLIS))
        .toString();
  }

  private static String seconds(String field, double value) {
    return String.format(Locale.ROOT, "%s=%.2f", field, value);
  }

  private static void add(StringJoiner line, String field, Collection<String> names) {
    if (!names.isEmpty()) {
      line.add(field + "=" + String.join(", ", names));
    }
  }

  private static void add(StringJoiner line, String field, long bytes) {
    if (bytes > 0) {
      line.add(field + "=" + bytes);
    }
  }
}
