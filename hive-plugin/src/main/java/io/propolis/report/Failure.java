package io.propolis.report;

import io.propolis.api.spi.PlanningFailure;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Something that threw or passed a limit, the rules to blame, and what was done about it. */
public final class Failure {
  private static final int LONGEST_CAUSE = 200;

  final List<String> rules;
  final String consequence;
  final Throwable cause;

  Failure(List<String> rules, String consequence, Throwable cause) {
    this.rules = rules;
    this.consequence = consequence;
    this.cause = cause;
  }

  /** Describes Hive's failure to compile what the reported rewrites made of a plan. */
  public static Failure rejection(Collection<Report> reports, Throwable cause) {
    List<String> rules =
        Report.firingsOf(reports).stream()
            .filter(f -> !f.repair)
            .map(f -> f.rule)
            .collect(Collectors.toList());
    List<Throwable> chain = ExceptionUtils.getThrowableList(cause);
    return new Failure(
        rules,
        "compiled again without rewrites, because Hive rejected the plan of "
            + String.join(", ", rules),
        chain.get(chain.size() - 1));
  }

  /** Returns the line for EXPLAIN, where the cause may quote the user's own query. */
  String describe() {
    String firstLine = StringUtils.substringBefore(PlanningFailure.describe(cause), "\n");
    return Report.oneLine(consequence + ": " + StringUtils.abbreviate(firstLine, LONGEST_CAUSE));
  }
}
