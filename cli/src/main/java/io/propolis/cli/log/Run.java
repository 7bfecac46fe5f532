package io.propolis.cli.log;

import java.util.LinkedHashSet;
import java.util.Set;

/** What the log says of one query id. A figure that it does not give is NaN. */
final class Run {
  final String queryId;
  final String fingerprint;
  final Set<String> rewrites = new LinkedHashSet<>();
  final Set<String> repairs = new LinkedHashSet<>();
  final Set<String> failedRewrites = new LinkedHashSet<>();
  boolean shadow;
  String text = "";
  double saving = Double.NaN;
  double seconds = Double.NaN;

  Run(String queryId, String fingerprint) {
    this.queryId = queryId;
    this.fingerprint = fingerprint;
  }
}
