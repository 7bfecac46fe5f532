package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.exec.repair.Corrections;
import io.propolis.hive.statement.Fingerprint;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the server knows of a statement by its fingerprint. Each test has a statement of its own.
 */
class RecurringStatementTest extends Sales {
  private static final String WRONG_ON_STOCK =
      "SELECT s.k FROM sales s LEFT JOIN sales t ON s.k = t.k WHERE t.v IS NULL AND s.k > 0";

  @BeforeEach
  void remember() {
    hive.set("propolis.fallback.remember", "true");
  }

  private static String query(String alias) {
    return QUERY.replace(") g ", ") " + alias + " ");
  }

  private static List<String> logOf(String sql) throws IOException {
    return Files.readAllLines(EmbeddedHive.get().logFile()).stream()
        .filter(line -> line.contains("statement=" + Fingerprint.of(sql)))
        .toList();
  }

  private static List<String> runsOf(String sql) throws IOException {
    return logOf(sql).stream().filter(line -> line.contains("Propolis ran query")).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"CallUnknownFunction", "FailWhileRunning"})
  void rewriteThatFailedIsNotTriedAgainWhateverTheLiterals(String rule) throws IOException {
    String query = query("after_" + rule);
    only(rule);
    assertThat(rows(query)).isEqualTo(ROWS);

    only(rule + "," + RULE);
    Explain next = hive.explainCbo(query.replace("'secret'", "'other'"));
    assertThat(next.fired()).containsExactly(RULE);
    assertThat(next.warnings()).isEmpty();
    assertThat(next.heldBack()).singleElement().asString().startsWith(rule + ", since");
    assertThat(hive.explainCbo(query("unrelated_" + rule)).heldBack()).isEmpty();
    assertThat(logOf(query)).filteredOn(line -> line.contains("fell back in query")).hasSize(1);
  }

  @Test
  void statementsOwnFailureBlamesNoRewrite() {
    String query = query("own") + " AND assert_true(s > 30) IS NULL";
    only(RULE);
    assertThatThrownBy(() -> hive.execute(query)).hasMessageContaining("ASSERT_TRUE");
    assertThat(hive.explainCbo(query).heldBack()).isEmpty();
  }

  @Test
  void oneStatementIsHeldBackAfterItsVariablesAreFilledIn() {
    only(RULE);
    hive.set("propolis.statement." + Fingerprint.of(query("held")) + ".rules.disabled", RULE);
    hive.set("hivevar:alias", "held");
    assertThat(hive.explainCbo(query("${alias}")).fired()).isEmpty();
    assertThat(hive.explainCbo(QUERY).fired()).containsExactly(RULE);
  }

  @Test
  void modeRepairsCorrectsRowsAndRewritesNothing() throws IOException {
    hive.set("propolis.mode", "repairs");
    assertThat(hive.explainCbo(QUERY).fired()).isEmpty();
    assertThat(rows(WRONG_ON_STOCK)).containsExactly("3");
    assertThat(logOf(WRONG_ON_STOCK)).anyMatch(line -> line.contains("; repairs=Repair"));
  }

  @Test
  void onlyWhatRunsIsLogged() throws IOException {
    String query = query("logged");
    only(RULE);
    hive.set("propolis.mode", "shadow");
    hive.explainCbo(query);
    hive.execute("EXPLAIN " + query);
    assertThat(logOf(query)).isEmpty();
    hive.execute(query);
    hive.set("propolis.log", "false");
    hive.execute(query);
    assertThat(logOf(query))
        .hasSize(2)
        .first()
        .asString()
        .containsPattern("would change query .*" + RULE + "; statement=\\w+$");
  }

  @Test
  void eachRunIsLoggedWithItsFiguresUnlessTheModeIsOff() throws IOException {
    String query = query("timed");
    only(RULE);
    for (String mode : List.of("off", "shadow", "repairs", "on")) {
      hive.set("propolis.mode", mode);
      hive.execute(query);
    }

    String figures =
        "; seconds=\\S+; sampling=\\S+; task=\\S+; rows=[1-9]\\d*; shuffled=[1-9]\\d*;"
            + " input=[1-9]\\d*; ended=\\S+Z$";
    assertThat(runsOf(query))
        .satisfiesExactly(
            line -> assertThat(line).containsPattern("mode=shadow; .*rewrites=" + RULE + figures),
            line -> assertThat(line).containsPattern("mode=repairs; statement=\\w+" + figures),
            line -> assertThat(line).containsPattern("mode=on; .*rewrites=" + RULE + figures));
  }

  @Test
  void aSecondTryIsLoggedWithTheTimeOfBoth() throws IOException {
    String query = query("tried_twice");
    only("FailWhileRunning");
    hive.execute(query);

    List<String> runs = runsOf(query);
    assertThat(runs).hasSize(2);
    assertThat(runs.get(0)).contains("rewrites=FailWhileRunning", "; failed=");
    assertThat(runs.get(1)).contains("; ended=").doesNotContain("rewrites=");
    assertThat(runs).map(line -> Double.valueOf(line.replaceAll(".*seconds=|;.*", ""))).isSorted();
  }

  @Test
  void anOperatorsSpillsAreLogged() throws IOException {
    String query =
        "SELECT count(*) FROM (SELECT p, max(k) m FROM sales LATERAL VIEW posexplode(split(space(20000),"
            + " ' ')) x AS p, s GROUP BY p) g WHERE m > 0";
    only("AggregateInBuckets");
    hive.set("hive.map.aggr.hash.percentmemory", "0.00000001");
    hive.execute(query);

    assertThat(runsOf(query)).singleElement().asString().containsPattern("; spilled=[1-9]");
  }

  /** Any function may count a correction, in a task or while the server fetches. */
  @ParameterizedTest
  @ValueSource(strings = {"none", "more"})
  void correctedValuesAreLoggedWithTheRun(String fetchConversion) throws IOException {
    String query =
        "SELECT java_method('%s', 'count', 'SomeRepair', cast(v AS bigint)) AS c_%s FROM sales WHERE v > 0"
            .formatted(Corrections.class.getName(), fetchConversion);
    hive.set("hive.fetch.task.conversion", fetchConversion);
    hive.execute(query);

    assertThat(runsOf(query)).singleElement().asString().contains("; corrected=SomeRepair;");
    assertThat(((EmbeddedSession) hive).console()).contains("SomeRepair corrected 42 values");
  }

  @Test
  void aFingerprintFromBeforeUnpaddedDatesWereIgnoredStillHoldsBack() {
    only(RULE);
    hive.set("propolis.statement.7a28d1acdc53b472.mode", "repairs");

    assertThat(hive.explainCbo(query("t_2026_6_29")).fired()).isEmpty();
    assertThat(hive.explainCbo(query("t_2026_6_30")).fired()).containsExactly(RULE);
  }

  @Test
  void aSavingIsLoggedOnlyWhereTheModelSeesOne() throws IOException {
    hive.execute("CREATE TABLE many_sales STORED AS ORC AS SELECT * FROM sales");
    hive.execute("ANALYZE TABLE many_sales COMPUTE STATISTICS FOR COLUMNS");
    hive.execute("ALTER TABLE many_sales UPDATE STATISTICS SET ('numRows' = '100000000')");
    hive.execute(
        "ALTER TABLE many_sales UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '10000000', 'highValue' = '10000000')");
    only(RULE);
    hive.set("propolis.mode", "shadow");
    hive.set("propolis.sample", "false");
    String query = query("priced").replace("FROM sales", "FROM many_sales");
    hive.execute(query);
    hive.execute("DROP TABLE many_sales");

    assertThat(logOf(query)).first().asString().containsPattern("; saving=[1-9]\\d*\\.\\d\\d$");
  }
}
