package io.propolis.report;

import io.propolis.api.spi.PlanningFailure;
import java.time.Duration;
import java.util.Collection;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes what the server's log gets. Above DEBUG it holds nothing from a query's text, so
 * exceptions appear with their class and stack but not their message.
 */
public final class OperatorLog {
  private static final Logger LOG = LoggerFactory.getLogger("io.propolis");
  private static final Throttle WARNINGS = new Throttle(Duration.ofMinutes(10), System::nanoTime);
  private static final Throttle FAILURES = new Throttle(Duration.ofMinutes(10), System::nanoTime);

  private OperatorLog() {}

  /** Logs one line if the statement changed, and each problem that has not been logged lately. */
  public static void write(String queryId, Collection<Report> reports) {
    String id = Report.oneLine(queryId);
    Collection<Firings> firings = Report.firingsOf(reports);
    if (!firings.isEmpty()) {
      LOG.info(
          "Propolis {} query {}: {}",
          reports.stream().anyMatch(report -> report.shadow) ? "would change" : "changed",
          id,
          firings.stream().map(fired -> fired.rule).collect(Collectors.joining(", ")));
    }
    for (Report report : reports) {
      report.warnings.stream()
          .filter(WARNINGS::admits)
          .forEach(warning -> LOG.warn("Propolis: {}", warning));
      for (Failure failure : report.failures) {
        if (FAILURES.admits(failure.consequence)) {
          LOG.warn("Propolis, query {}: {}", id, failure.consequence, new Redacted(failure.cause));
        }
        LOG.debug("Propolis, query {}: {}", id, failure.consequence, failure.cause);
      }
    }
  }

  /** An exception's class and stack. */
  private static final class Redacted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Redacted(Throwable cause) {
      super(cause instanceof PlanningFailure ? cause.getMessage() : cause.getClass().getName());
      setStackTrace(cause.getStackTrace());
    }
  }
}
