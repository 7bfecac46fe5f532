package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.StatementException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What stock Hive compiles, compiles. */
class FaultyRulesTest extends Sales {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ThrowException | IllegalStateException: broke on
      ThrowError     | StackOverflowError
      Loop           | propolis.limit.firings
      Grow           | propolis.limit.growth
      Ponder         | propolis.limit.steps
      ChangeRowType  | AssertionError
      BuildLogical   | it built a LogicalFilter
      """)
  void faultyPassIsDroppedAndOthersStay(String rule, String cause) {
    only(RULE);
    Explain healthy = hive.explainCbo(QUERY);
    only(RULE + "," + rule);
    Explain explain = hive.explainCbo(QUERY);

    assertThat(explain.plan()).isEqualTo(healthy.plan());
    assertThat(explain.fired()).containsExactly(RULE);
    assertThat(explain.warnings())
        .singleElement()
        .asString()
        .startsWith("pass " + rule + " was dropped at " + rule)
        .contains(cause);
    assertThat(rows(QUERY)).isEqualTo(ROWS);
  }

  @Test
  void deadlineIsTheBackstop() {
    only("Dawdle");
    hive.set("propolis.limit.seconds", "1");

    assertThat(hive.explainCbo(QUERY).warnings())
        .singleElement()
        .asString()
        .contains("propolis.limit.seconds");
  }

  @ParameterizedTest
  @CsvSource({"Ponder, shadow", "PonderInOperand, shadow", "PonderInOperand, on"})
  void analysisIsStoppedFromInside(String rule, String mode) {
    only(rule);
    hive.set("propolis.mode", mode);

    assertThat(hive.explainCbo(QUERY).warnings())
        .singleElement()
        .asString()
        .contains("pass " + rule + " was dropped", "propolis.limit.steps");
  }

  @Test
  void deadlineStopsAnAnalysisFromInside() {
    only("PonderInOperand");
    hive.set("propolis.limit.steps", "999999999");
    hive.set("propolis.limit.seconds", "1");

    assertThat(hive.explainCbo(QUERY).warnings())
        .singleElement()
        .asString()
        .contains("propolis.limit.seconds");
  }

  @Test
  void repairIsLimitedOnlyInShadowMode() {
    only("PonderingRepair");
    hive.set("propolis.limit.steps", "1");
    assertThat(hive.explainCbo(QUERY).warnings()).isEmpty();

    hive.set("propolis.mode", "shadow");
    assertThat(hive.explainCbo(QUERY).warnings())
        .singleElement()
        .asString()
        .contains("propolis.limit.steps");
  }

  @Test
  void planThatHiveRejectsIsCompiledAgainWithoutRewrites() {
    Explain stock = stock(QUERY);
    only(RULE + ",CallUnknownFunction");
    Explain explain = hive.explainCbo(QUERY);

    assertThat(explain.plan()).isEqualTo(stock.plan());
    assertThat(explain.fired()).isEmpty();
    assertThat(explain.warnings())
        .singleElement()
        .asString()
        .contains("compiled again without rewrites", "CallUnknownFunction", "no_such_function");
    assertThat(rows(QUERY)).isEqualTo(ROWS);
    assertThat(hive.execute("EXPLAIN ANALYZE " + QUERY).lines()).isNotEmpty();
  }

  @Test
  void repairsStayOnInTheSecondCompilation() {
    String query =
        "SELECT s.k FROM sales s LEFT JOIN sales t ON s.k = t.k WHERE t.v IS NULL AND s.k > 0";
    only("repair,CallUnknownFunction");

    assertThat(hive.explainCbo(query).warnings())
        .singleElement()
        .asString()
        .contains("compiled again");
    assertThat(rows(query)).containsExactly("3");
  }

  @Test
  void statementsOwnErrorIsReportedAsOnStockHive() {
    hive.set("hive.strict.checks.orderby.no.limit", "true");

    assertThatThrownBy(() -> hive.execute(QUERY + " ORDER BY k"))
        .hasMessageContaining("Order by-s without limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ThrowException", "ThrowError", "Loop", "CallUnknownFunction"})
  void strictModeFailsTheStatement(String rule) {
    only(rule);
    hive.set("propolis.strict", "true");

    assertThatThrownBy(() -> hive.explainCbo(QUERY))
        .isInstanceOf(StatementException.class)
        .hasMessageFindingMatch("Propolis pass " + rule + " failed|no_such_function");
    only(RULE);
    assertThat(hive.explainCbo(QUERY).fired()).containsExactly(RULE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NEVER", "CONSERVATIVE", "ALWAYS"})
  void repairThatFailsFailsTheStatement(String fallbackWithoutCbo) {
    only("FailingRepair");
    hive.set("hive.cbo.fallback.strategy", fallbackWithoutCbo);
    assertThatThrownBy(() -> hive.execute(QUERY)).hasMessageContaining("cannot repair");
    hive.set("propolis.mode", "shadow");
    assertThat(hive.explainCbo(QUERY).warnings())
        .singleElement()
        .asString()
        .contains("cannot repair");
  }

  @Test
  void failingRuleIsLoggedOnceAndWithoutLiterals() throws IOException {
    only("ThrowException," + RULE);
    for (int i = 0; i < 5; i++) {
      hive.explainCbo(QUERY);
    }
    hive.execute(QUERY);

    List<String> log = Files.readAllLines(EmbeddedHive.get().logFile());
    assertThat(log).filteredOn(line -> line.contains("pass ThrowException was dropped")).hasSize(1);
    assertThat(log)
        .filteredOn(line -> line.contains("io.propolis: "))
        .noneMatch(line -> line.contains("secret"))
        .anyMatch(line -> line.matches(".*Propolis changed query \\S+: " + RULE + "; .*"))
        .anyMatch(
            line ->
                line.matches(
                    ".*Propolis \\S+ is active on Hive 4.* with passes: .*push-semi-joins.*"));
  }
}
