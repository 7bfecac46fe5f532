package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.propolis.api.Phase;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.management.ObjectName;
import org.apache.hadoop.hive.common.metrics.common.MetricsFactory;
import org.apache.hadoop.hive.common.metrics.metrics2.JmxMetricsReporter;
import org.apache.hadoop.hive.conf.HiveConf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Modes, EXPLAIN, warnings and metrics, as a session sees them. */
class ReportingTest extends Sales {
  @BeforeEach
  void onlyOneRule() {
    only(RULE);
  }

  @Test
  void withNothingToSayTheOutputIsStockHives() {
    String query = "SELECT k FROM sales WHERE v > 3";

    assertThat(hive.explainCbo(query).text()).isEqualTo(stock(query).text());
  }

  @Test
  void shadowReportsAndKeepsHivesPlan() {
    Explain stock = stock(QUERY);
    assertThat(hive.explainCbo(QUERY).plan()).isNotEqualTo(stock.plan());
    hive.set("propolis.mode", "shadow");
    Explain shadow = hive.explainCbo(QUERY);

    assertThat(stock.text()).doesNotContain("PROPOLIS");
    assertThat(shadow.plan()).isEqualTo(stock.plan());
    assertThat(shadow.wouldAct()).containsExactly(RULE);
    assertThat(shadow.fired()).isEmpty();
  }

  @Test
  void explainOffRewritesInSilence() {
    String plan = hive.explainCbo(QUERY).plan();
    hive.set("propolis.explain", "off");

    assertThat(hive.explainCbo(QUERY).text().strip()).isEqualTo(plan);
  }

  @Test
  void phasesNamesEveryPhaseOfHivesInOrder() {
    hive.set("propolis.explain", "phases");
    hive.set("hive.optimize.distinct.rewrite", "false");
    hive.set("hive.auto.convert.anti.join", "false");
    List<String> steps =
        hive.explainCbo(QUERY)
            .text()
            .lines()
            .filter(line -> line.matches("  (first|last|phase|pass) .*"))
            .toList();

    assertThat(steps)
        .startsWith("  first plan:", "  phase subqueries:", "  phase set-ops: no change")
        .contains("  pass push-semi-joins (in semi-join):");
    assertThat(steps)
        .filteredOn(step -> step.startsWith("  phase "))
        .map(step -> step.replaceAll("  phase |:.*", ""))
        .isEqualTo(
            Arrays.stream(Phase.values())
                .filter(phase -> !phase.isPropolis())
                .map(Phase::toString)
                .toList());
  }

  @Test
  void rulesShowsEachFiringAsADiff() {
    hive.set("propolis.explain", "rules");

    assertThat(hive.explainCbo(QUERY).text())
        .contains("| " + RULE + ":")
        .containsPattern("\\| - +HiveSemiJoin|\\| - HiveSemiJoin")
        .containsPattern("\\| \\+ +HiveSemiJoin");
  }

  @Test
  void passRunsBeforeAndAfterEveryPhase() {
    hive.set("propolis.explain", "phases");
    List<String> expected = new ArrayList<>();
    only("");
    for (Phase phase : Phase.values()) {
      for (String side : List.of("before", "after")) {
        String name = side + "-" + phase;
        hive.set("propolis.pass." + name + "." + side, phase.toString());
        hive.set("propolis.pass." + name + ".rules", RULE);
        expected.add(name);
      }
    }
    only(String.join(",", expected));
    Explain explain = hive.explainCbo(QUERY);

    assertThat(
            explain
                .text()
                .lines()
                .filter(line -> line.startsWith("  pass "))
                .map(line -> line.split(" ")[3]))
        .isEqualTo(expected);
    assertThat(explain.fired()).containsExactly(RULE);
    assertThat(rows(QUERY)).isEqualTo(ROWS);
  }

  @Test
  void formattedOutputStaysJsonWhateverAUserTypes() throws IOException {
    hive.set("propolis.explain", "rules");
    hive.set("propolis.limit.growth", "\"}\\<b>");
    ObjectMapper json = new ObjectMapper();
    JsonNode outer =
        json.readTree(String.join("\n", hive.execute("EXPLAIN FORMATTED CBO " + QUERY).lines()));
    JsonNode plan = json.readTree(outer.get("CBOPlan").asText());

    assertThat(plan.get("rels")).isNotEmpty();
    assertThat(plan.at("/propolis/fired/0/rule").asText()).isEqualTo(RULE);
    assertThat(plan.at("/propolis/warnings/0").asText()).contains("\"}\\<b>");
    assertThat(plan.at("/propolis/trace/0/step").asText()).isEqualTo("first plan:");
  }

  @Test
  void mistypedRuleIsNamedInExplainAndLogAndTheQueryRuns() throws IOException {
    hive.set("propolis.rules.disabled", "PushSemiJoinBelowAgregate");
    String warning =
        "propolis.rules.disabled: 'PushSemiJoinBelowAgregate' is unknown; did you mean '"
            + RULE
            + "'?";

    assertThat(hive.explainCbo(QUERY).warnings()).containsExactly(warning);
    assertThat(Files.readString(EmbeddedHive.get().logFile())).contains(warning);
    assertThat(rows(QUERY)).isEqualTo(ROWS);
    hive.set("propolis.strict", "true");
    assertThatThrownBy(() -> hive.execute(QUERY)).hasMessageContaining(warning);
  }

  @Test
  void exclusionPatternStopsTheRulesItMatchesAndNoOthers() {
    hive.set("hive.cbo.rule.exclusion.regex", "Pro.*");
    assertThat(hive.explainCbo(QUERY).fired()).containsExactly(RULE);
    hive.set("hive.cbo.rule.exclusion.regex", "PushSemi.*");
    assertThat(hive.explainCbo(QUERY).fired()).isEmpty();
  }

  @Test
  void nothingCrossesStatementsOrSessions() {
    only("ThrowException");
    assertThat(hive.explainCbo(QUERY).warnings()).hasSize(1);

    assertThat(hive.explainCbo("SELECT k FROM sales").text()).doesNotContain("PROPOLIS");
    try (HiveSession other = session(Map.of())) {
      assertThat(other.explainCbo(QUERY).warnings()).isEmpty();
    }
  }

  @Test
  void countersReachJmx() throws Exception {
    HiveConf conf = new HiveConf();
    conf.set("hive.service.metrics.codahale.reporter.classes", JmxMetricsReporter.class.getName());
    MetricsFactory.init(conf);
    try {
      only(RULE + ",ThrowException");
      hive.explainCbo(QUERY);
      hive.explainCbo(QUERY);

      assertThat(counter(RULE + "_fired")).isEqualTo(2);
      assertThat(counter(RULE + "_micros")).isPositive();
      assertThat(counter("ThrowException_failed")).isEqualTo(2);
      hive.execute(QUERY);
      assertThat(metric("propolis_sample_micros")).isPositive();
      assertThat(metric("propolis_sample_deadlines_missed")).isZero();
      assertThat(metric("propolis_operator_spill_files")).isZero();
    } finally {
      MetricsFactory.close();
    }
  }

  private static long counter(String name) throws Exception {
    return metric("propolis_rule_" + name);
  }

  private static long metric(String name) throws Exception {
    var server = ManagementFactory.getPlatformMBeanServer();
    ObjectName found =
        server.queryNames(new ObjectName("*:name=" + name + ",*"), null).iterator().next();
    return (Long) server.getAttribute(found, "Count");
  }
}
