package io.propolis.hive.statement;

import io.propolis.report.OperatorLog;
import java.util.List;

/** A second try of a statement, without the rewrites of its first. */
final class Fallback {
  final List<String> rewrites;
  private final String queryId;
  private final String fingerprint;
  private final boolean remembered;

  /** Takes the statement as its first try has compiled it. */
  Fallback(Statement statement) {
    rewrites = statement.rewrites();
    queryId = statement.queryId();
    fingerprint = statement.fingerprint();
    remembered = statement.settings().remembersFallbacks();
  }

  /** The second try has worked, so the failure was not the statement's own. */
  void succeeded() {
    if (rewrites.isEmpty()) {
      return;
    }
    OperatorLog.fellBack(queryId, fingerprint, rewrites);
    if (remembered) {
      Server.fallbacks().add(fingerprint, rewrites);
    }
  }
}
