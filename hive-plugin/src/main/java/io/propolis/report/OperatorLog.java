package io.propolis.report;

import io.propolis.api.spi.PlanningFailure;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  /** Logs one line if the statement changed. {@code propolis log} reads these lines. */
  public static void changes(
      String queryId, Supplier<String> fingerprint, Collection<Report> reports) {
    Collection<Firings> firings = Report.firingsOf(reports);
    if (firings.isEmpty()) {
      return;
    }
    String repairs = names(firings.stream().filter(fired -> fired.repair));
    LOG.info(
        "Propolis {} query {}: {}; statement={}{}{}",
        reports.stream().anyMatch(report -> report.shadow) ? "would change" : "changed",
        Report.oneLine(queryId),
        names(firings.stream()),
        fingerprint.get(),
        repairs.isEmpty() ? "" : "; repairs=" + repairs,
        Report.savingOf(reports).map(seconds -> "; saving=" + seconds).orElse(""));
  }

  /** Logs what a run took, whether or not the statement changed. */
  public static void ran(RunReport run) {
    if (run.isLogged()) {
      LOG.info("Propolis ran query {}: {}", Report.oneLine(run.queryId), run.fields());
    }
  }

  /** Logs that a statement failed with some rewrites, and then worked without them. */
  public static void fellBack(String queryId, String fingerprint, List<String> rewrites) {
    LOG.info(
        "Propolis fell back in query {}: {}; statement={}",
        Report.oneLine(queryId),
        String.join(", ", rewrites),
        fingerprint);
  }

  private static String names(Stream<Firings> firings) {
    return firings.map(fired -> fired.rule).collect(Collectors.joining(", "));
  }

  /** Logs each problem that has not been logged lately. */
  public static void problems(String queryId, Collection<Report> reports) {
    String id = Report.oneLine(queryId);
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
