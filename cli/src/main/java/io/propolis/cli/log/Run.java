package io.propolis.cli.log;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the log says of one query id. A figure that it does not give is NaN. */
final class Run {
  /** The values of {@code propolis.mode} that log, in the order of a roll-out. */
  enum Mode {
    SHADOW,
    REPAIRS,
    ON
  }

  final String queryId;
  final String fingerprint;
  List<String> rewrites = List.of();
  List<String> repairs = List.of();
  List<String> failedRewrites = List.of();
  Mode mode = Mode.ON;
  String text = "";
  double saving = Double.NaN;

  /** The times in Hive's own lines, which are all that a log without "Propolis ran" lines has. */
  double compileSeconds;

  double executeSeconds = Double.NaN;

  /** Whether the log has its "Propolis ran" line. */
  boolean hasEnded;

  boolean hasFailed;
  double samplingSeconds;

  /** When it ended, in milliseconds. Until that is known, its place among the log's runs. */
  long time;

  @Nullable Measure measure;

  Run(String queryId, String fingerprint, long place) {
    this.queryId = queryId;
    this.fingerprint = fingerprint;
    time = place;
  }

  boolean isChanged() {
    return !rewrites.isEmpty() || !repairs.isEmpty() || !failedRewrites.isEmpty();
  }

  double seconds() {
    return measure == null ? compileSeconds + executeSeconds : measure.seconds();
  }

  static List<String> union(List<String> some, List<String> more) {
    return more.isEmpty() ? some : Stream.concat(some.stream(), more.stream()).distinct().toList();
  }
}
