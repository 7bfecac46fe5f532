package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.propolis.cli.compare.Execution.Verdict;
import io.propolis.cli.measure.PlanPair;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.script.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdvisorTest {
  private static final String KEY =
      "ALTER TABLE db.dim ADD CONSTRAINT dim_key UNIQUE (k) DISABLE RELY";

  private static Outcome planned(String... report) {
    Explain on = new Explain("plan\nPROPOLIS:\n  " + String.join("\n  ", report));
    return Outcome.of(new Statement(on.text(), "load.sql", 1, List.of()))
        .planned("f00d", new PlanPair(new Explain("plan"), on));
  }

  private static Outcome run(double off, double on, Verdict verdict, String... report) {
    return planned(report).measured(new Execution(off, on, 3, 4, verdict, List.of(), List.of()));
  }

  @Test
  void ranksRowsFirstAndThenSeconds() {
    List<Outcome> outcomes =
        List.of(
            run(1, 1, Verdict.TIES, "fired: A"),
            run(9, 2, Verdict.EQUAL, "fired: A", "declined: A: no statistics for db.unneeded"),
            run(2, 6, Verdict.EQUAL, "fired: B"),
            run(3, 3, Verdict.EQUAL, "declined: C: no statistics for db.fact.k"),
            run(2, 2, Verdict.EQUAL, "declined: D: no statistics for db.fact"),
            run(8, 8, Verdict.EQUAL, "declined: E: it may repeat rows; " + KEY + " would do"),
            run(1, 1, Verdict.EQUAL, "repaired: Harmless"),
            run(1, 9, Verdict.REPAIRED, "repaired: R"));

    assertThat(Advisor.on(outcomes))
        .extracting(Advice::stake, Advice::action)
        .containsExactly(
            tuple("wrong rows", ""),
            tuple("up to 8.00 s", KEY + ";"),
            tuple("7.00 s", "propolis.mode=on"),
            tuple("up to 5.00 s", "ANALYZE TABLE `db`.`fact` COMPUTE STATISTICS FOR COLUMNS;"),
            tuple("4.00 s", "propolis.statement.f00d.rules.disabled=B"),
            tuple("arbitrary rows", ""));
  }

  @Test
  void withoutTimesItCountsStatementsAndAccusesNone() {
    List<Outcome> outcomes =
        List.of(
            planned("declined: A: no statistics for db.rare"),
            planned("fired: A", "saves: 2.50 s of one core, by estimate"),
            planned("declined: A: no statistics for db.common"),
            planned("repaired: R", "declined: B: no statistics for db.common.k"));

    assertThat(Advisor.on(outcomes))
        .extracting(Advice::stake)
        .containsExactly(
            "perhaps wrong rows", "about 2.50 s of one core", "2 statements", "1 statement");
  }
}
