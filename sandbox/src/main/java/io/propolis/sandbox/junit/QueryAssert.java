package io.propolis.sandbox.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import io.propolis.sandbox.check.RuleChecks;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import java.util.Arrays;
import java.util.Optional;

/** Assertions on one statement. A failure shows the statement, its plan and the plugin's report. */
public final class QueryAssert {
  private final EmbeddedSession session;
  private final String sql;
  private final String database;
  private final Explain explain;

  QueryAssert(EmbeddedSession session, String sql, String database) {
    this.session = session;
    this.sql = sql;
    this.database = database;
    this.explain = RuleChecks.explainWithReasons(session, sql);
  }

  /** The rule, or the repair, changes the plan. */
  public QueryAssert fires(String rule) {
    return check(RuleChecks.fired(explain, rule));
  }

  /** The rule leaves the plan alone. */
  public QueryAssert skips(String rule) {
    return check(RuleChecks.idle(explain, rule));
  }

  /** The rule leaves the plan alone, and gives a reason that contains the text. */
  public QueryAssert declines(String rule, String partOfReason) {
    return check(RuleChecks.declined(explain, rule, partOfReason));
  }

  /** The plan is this tree of operators. The test's database is written {@code default}. */
  public QueryAssert hasPlan(String expected) {
    String plan =
        explain.plan().replaceFirst("^CBO PLAN:", "").replace("[[" + database + ",", "[[default,");
    assertEquals(expected.strip(), plan.strip(), sql);
    return this;
  }

  /** The query returns what it does on stock Hive. */
  public QueryAssert returnsSameRows() {
    return check(RuleChecks.sameAsStock(session, sql, session.execute(sql)));
  }

  /**
   * The query returns these rows in any order, each as Hive prints it, with tabs between values.
   */
  public QueryAssert returnsRows(String... rows) {
    assertEquals(
        Arrays.stream(rows).sorted().toList(),
        session.execute(sql).lines().stream().sorted().toList(),
        sql);
    return this;
  }

  private QueryAssert check(Optional<String> problem) {
    problem.ifPresent(message -> fail(message + "\n" + sql + "\n" + explain.withoutTrace()));
    return this;
  }
}
