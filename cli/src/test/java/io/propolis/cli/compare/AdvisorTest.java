package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.propolis.api.Estimate;
import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.cli.compare.Timing.Cause;
import io.propolis.cli.compare.Timing.Loss;
import io.propolis.cli.measure.PlanPair;
import io.propolis.report.ExplainOutput;
import io.propolis.report.Report;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Statement;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class AdvisorTest {
  private static final String KEY =
      "ALTER TABLE db.dim ADD CONSTRAINT dim_key UNIQUE (k) DISABLE RELY";

  private static Outcome planned(String... report) {
    Explain on = new Explain("plan\nPROPOLIS:\n  " + String.join("\n  ", report));
    return Outcome.of(new Statement(on.text(), "load.sql", 1, List.of()))
        .planned("f00d", new PlanPair(new Explain("plan"), on), List.of());
  }

  private static Outcome run(double off, double on, Verdict verdict, String... report) {
    return timed(off, on, null, verdict, report);
  }

  private static Outcome slower(double off, double on, Cause cause, String rule, String... report) {
    return timed(off, on, new Loss(cause, rule, on - off), Verdict.EQUAL, report);
  }

  private static Outcome timed(
      double off, double on, Loss loss, Verdict verdict, String... report) {
    Outcome outcome = planned(report);
    Timing timing = new Timing(off, on, off - on, outcome.rules(), loss);
    return outcome.measured(
        new Execution(timing, 3, 4, verdict, List.of(), outcome.rules(), List.of()));
  }

  /** Adds a decline, by way of the JSON report that the plugin writes of it. */
  private static Outcome declining(Outcome outcome, String rule, io.propolis.api.Verdict why) {
    Report report = new Report(false, false, true);
    report.declined(rule, why);
    String plan = new ExplainOutput(List.of(report), List.of()).appendToJson("{\"rels\": []}");
    String json = JsonNodeFactory.instance.objectNode().put("CBOPlan", plan).toString();
    return outcome.planned(
        "f00d", Objects.requireNonNull(outcome.plans()), Decline.in(Rows.ofLines(List.of(json))));
  }

  private static Outcome waiting(Outcome outcome, String rule, String forStatistics) {
    return declining(outcome, rule, Estimate.guess(1, forStatistics).known());
  }

  @Test
  void ranksRowsFirstAndThenSeconds() {
    List<Outcome> outcomes =
        List.of(
            run(1, 1, Verdict.TIES, "fired: A"),
            waiting(run(9, 2, Verdict.EQUAL, "fired: A"), "A", "db.unneeded"),
            slower(2, 6, Cause.ONE_REWRITE, "B", "fired: A", "fired: B"),
            waiting(run(3, 3, Verdict.EQUAL), "C", "db.fact.k"),
            waiting(run(2, 2, Verdict.EQUAL), "D", "db.fact"),
            declining(
                run(8, 8, Verdict.EQUAL),
                "E",
                io.propolis.api.Verdict.no("it may repeat rows").lacking("constraint", KEY)),
            run(1, 1, Verdict.EQUAL, "repaired: Harmless"),
            run(1, 9, Verdict.REPAIRED, "repaired: R"));

    assertThat(Advisor.on(outcomes))
        .extracting(Advice::stake, Advice::action)
        .containsExactly(
            tuple("wrong rows", ""),
            tuple("up to 8.00 s", KEY + ";"),
            tuple("7.00 s", "propolis.mode=on"),
            tuple("up to 5.00 s", "ANALYZE TABLE `db`.`fact` COMPUTE STATISTICS FOR COLUMNS;"),
            tuple("4.00 s slower", "propolis.statement.f00d.rules.disabled=B"),
            tuple("arbitrary rows", ""));
  }

  @Test
  void holdsBackOnlyWhatWasSeenToCostTheTime() {
    List<Outcome> outcomes =
        List.of(
            slower(1, 9, Cause.REPAIR, "R", "fired: A", "repaired: R"),
            slower(1, 8, Cause.ALL_REWRITES, "", "fired: A", "fired: B"),
            slower(1, 7, Cause.UNKNOWN, "", "fired: A"),
            run(1, 6, Verdict.EQUAL, "fired: A"));

    assertThat(Advisor.on(outcomes))
        .extracting(Advice::action)
        .containsExactly("", "propolis.statement.f00d.mode=repairs", "");
    assertThat(Advisor.on(outcomes).get(0).text()).contains("because of the repair R.");
  }

  @Test
  void aPlanThatWasNotTimedHasNoSpeedUp() {
    Timing other = new Timing(9, 1, 8, List.of(), null);
    Outcome outcome =
        planned("fired: A")
            .measured(new Execution(other, 3, 3, Verdict.EQUAL, List.of(), List.of(), List.of()));

    assertThat(outcome.speedUp()).isEmpty();
    assertThat(outcome.note()).isEqualTo("measured without A");
    assertThat(Advisor.on(List.of(outcome))).isEmpty();
  }

  @Test
  void withoutTimesItCountsStatementsAndAccusesNone() {
    List<Outcome> outcomes =
        List.of(
            waiting(planned(), "A", "db.rare"),
            planned("fired: A", "saves: 2.50 s of one core, by estimate"),
            waiting(planned(), "A", "db.common"),
            waiting(planned("repaired: R"), "B", "db.common.k"));

    assertThat(Advisor.on(outcomes))
        .extracting(Advice::stake)
        .containsExactly(
            "perhaps wrong rows", "about 2.50 s of one core", "2 statements", "1 statement");
  }

  @Test
  void namesTheColumnsThatLackStatisticsAndReadsNoReason() {
    List<Outcome> outcomes =
        List.of(
            waiting(planned(), "A", "db.fact.k"),
            declining(
                planned(),
                "B",
                io.propolis.api.Verdict.no("statistics are missing or guessed for db.other")));

    assertThat(Advisor.on(outcomes))
        .extracting(Advice::text)
        .containsExactly("Gather statistics for db.fact (k). Waiting for them: A.");
  }
}
