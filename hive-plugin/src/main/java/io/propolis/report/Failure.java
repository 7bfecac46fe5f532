package io.propolis.report;

import io.propolis.api.spi.PlanningFailure;
import java.util.List;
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

  /** Describes the failure to compile what some rewrites made of a plan. */
  public static Failure ofCompilation(List<String> rules, Throwable cause) {
    return of(rules, "compiled again without rewrites, because Hive rejected the plan of ", cause);
  }

  /** Describes the failure to run it. */
  public static Failure ofRun(List<String> rules, Throwable cause) {
    return of(
        rules,
        rules.isEmpty()
            ? "run again without the repairs that need a jar in the tasks"
            : "run again without rewrites, because a vertex failed in the plan of ",
        cause);
  }

  /** Describes the decision not to run it. */
  public static Failure ofWithdrawal(List<String> rules, String reason) {
    return of(rules, "compiled again without ", new PlanningFailure(reason));
  }

  private static Failure of(List<String> rules, String consequence, Throwable cause) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(cause);
    return new Failure(rules, consequence + String.join(", ", rules), chain.get(chain.size() - 1));
  }

  /** Returns the line for EXPLAIN, where the cause may quote the user's own query. */
  String describe() {
    String firstLine = StringUtils.substringBefore(PlanningFailure.describe(cause), "\n");
    return Report.oneLine(consequence + ": " + StringUtils.abbreviate(firstLine, LONGEST_CAUSE));
  }
}
