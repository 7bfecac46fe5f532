package io.propolis.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import io.propolis.cli.measure.Rounds;
import io.propolis.hive.statement.Fingerprint;
import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Script;
import io.propolis.sandbox.script.Statement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparerTest {
  private final Server server = new Server();
  private final Secrets secrets = new Secrets();
  private final Comparer comparer = new Comparer(server, false, new Rounds(), false, secrets);

  /** Keeps settings, echoes a statement as its plan, and records what it is asked to run. */
  private static final class Server implements HiveSession {
    final Map<String, String> settings = new HashMap<>();
    final List<String> executed = new ArrayList<>();
    String report = "PROPOLIS:\n  fired: SomeRule";

    /** The one row of a query, from the mode and its text. */
    BinaryOperator<String> row = (mode, sql) -> "row";

    @Override
    public Rows execute(String sql) {
      boolean on = !"off".equals(settings.get("propolis.mode"));
      if (sql.startsWith("SET ")) {
        String[] pair = sql.substring(4).split("=", 2);
        String value = pair.length == 2 ? settings.put(pair[0], pair[1]) : settings.get(pair[0]);
        return Rows.ofLines(List.of(pair[0] + (value == null ? " is undefined" : "=" + value)));
      }
      if (sql.startsWith("RESET ")) {
        return Rows.NONE;
      }
      if (sql.startsWith("EXPLAIN CBO ")) {
        return Rows.ofLines((on ? "Rewritten\n  " + sql + "\n" + report : sql).lines().toList());
      }
      executed.add(sql + ", cache " + settings.get("hive.query.results.cache.enabled"));
      return Rows.ofLines(List.of(row.apply(settings.get("propolis.mode"), sql)));
    }

    /** Without its repairs, the mode of that name is stock Hive. */
    String effective(String mode) {
      return settings.containsValue("repair") ? "off" : mode;
    }

    @Override
    public void close() {}
  }

  private List<Outcome> compare(String script) {
    return Script.parse("jobs/<b>.sql", script).statements().stream()
        .peek(statement -> secrets.findInStatement(statement.sql()))
        .flatMap(statement -> comparer.compare(statement).stream())
        .toList();
  }

  private Execution.Verdict verdict() {
    return compare("select row_number() over (order by k) from t").get(0).execution().verdict();
  }

  @Test
  void aServerRunsOnlyQueriesAndNeverFromTheCache() {
    List<Outcome> outcomes =
        compare(
            """
            SET hive.query.results.cache.enabled=true;
            SET hivevar:target=insert into t;
            SET hivevar:rest=${target} select * from c;
            SET hivevar:k=7;
            with c as (select 1) ${hivevar:rest};
            explain analyze insert into t select 1;
            drop table t;
            select ${k};
            """);
    assertThat(outcomes)
        .extracting(Outcome::status)
        .containsExactly("changed", "skipped", "skipped", "changed");
    assertThat(server.executed)
        .map(sql -> sql.replace("\nLIMIT 10001", ""))
        .containsOnly(
            "with c as (select 1)\nselect * from c, cache false", "select 7, cache false");
  }

  /** Each letter is a result: off, with repairs alone and on; then the same with rank. */
  @ParameterizedTest
  @CsvSource({
    "false, aaa, aaa, EQUAL",
    "false, aab, aaa, DIFFERENT",
    "false, aab, ccc, TIES",
    "false, aab, ccd, DIFFERENT",
    "true,  abb, abb, REPAIRED",
    "true,  aab, aab, DIFFERENT",
    "true,  abc, abc, DIFFERENT",
    "true,  aab, ccc, TIES",
    "true,  abb, ccc, TIES",
    "true,  abb, cdd, REPAIRED",
    "true,  abc, dee, REPAIRED",
  })
  void blamesWhatAloneChangesTheRows(
      boolean repaired, String plain, String ranked, Execution.Verdict expected) {
    server.report += repaired ? "\n  repaired: SomeRepair" : "";
    server.row =
        (mode, sql) ->
            String.valueOf(
                (sql.contains("rank()") ? ranked : plain)
                    .charAt(List.of("off", "repairs", "on").indexOf(server.effective(mode))));
    assertThat(verdict()).isEqualTo(expected);
  }

  @Test
  void aRepairOfValuesIsNamedOnceTheRowsAreStockHivesWithoutIt() {
    server.report = "PROPOLIS:\n  checks values: Idle\n  checks values: Needed";
    server.row =
        (mode, sql) -> mode.equals("off") || server.settings.containsValue("Needed") ? "a" : "b";

    Outcome outcome = compare("select 1").get(0);

    assertThat(outcome.rows()).endsWith("repaired");
    assertThat(outcome.rules()).containsExactly("Needed");
    assertThat(outcome.isFaulty()).isFalse();
  }

  @Test
  void noRepairExcusesRowsThatDifferWithoutItToo() {
    server.report = "PROPOLIS:\n  checks values: Idle";
    server.row = (mode, sql) -> mode.equals("off") ? "a" : "b";

    assertThat(Advisor.on(compare("select 1")))
        .singleElement()
        .extracting(Advice::stake, Advice::action)
        .containsExactly(
            "a fault", "propolis.statement." + Fingerprint.of("select 1") + ".mode=off");
  }

  @Test
  void aLossIsPutDownToTheRuleWithoutWhichItGoesAway() {
    server.report += "\n  fired: SlowRule";
    server.row =
        (mode, sql) -> {
          if (mode.equals("on") && !server.settings.containsValue("SlowRule")) {
            Uninterruptibles.sleepUninterruptibly(700, TimeUnit.MILLISECONDS);
          }
          return "row";
        };
    Statement query = Script.parse("s", "select 1 limit 1").statements().get(0);

    Outcome outcome =
        new Comparer(server, false, Rounds.once(), false, secrets).compare(query).orElseThrow();

    assertThat(Advisor.on(List.of(outcome)).get(0).action()).endsWith(".rules.disabled=SlowRule");
  }

  @Test
  void rowsThatVaryOnStockHiveAreNobodysFault() {
    server.row = (mode, sql) -> "row " + server.executed.size();
    assertThat(verdict()).isEqualTo(Execution.Verdict.UNSTABLE);
  }

  @Test
  void aFaultNamesTheRuleWithoutWhichItGoesAway() {
    server.report += "\n  fired: BadRule";
    server.row =
        (mode, sql) ->
            mode.equals("on") && !server.settings.containsValue("BadRule") ? "wrong" : "right";
    assertThat(Advisor.on(compare("select 1")))
        .singleElement()
        .extracting(Advice::action)
        .isEqualTo("propolis.statement." + Fingerprint.of("select 2") + ".rules.disabled=BadRule");
  }

  @Test
  void aFailureSaysWhichSideFails() {
    server.row =
        (mode, sql) -> {
          if (mode.equals("off")) {
            throw new StatementException("broke", new IOException());
          }
          return "row";
        };
    assertThat(compare("select 1").get(0).note()).isEqualTo("fails only on stock Hive: broke");
  }

  @Test
  void aServerWithoutThePluginIsRefused() {
    server.report = "";
    assertThatThrownBy(comparer::requirePlugin).hasMessageStartingWith("Propolis is not active");
  }

  @Test
  void thePageKeepsMarkupAsTextAndHidesPasswords() throws IOException {
    secrets.findInSetting("jdbc:hive2://localhost/db;user=ann;Password=from<url>;ssl=true");
    List<Outcome> outcomes =
        compare(
            """
            SET hivevar:db_password=from set;
            select '</pre><script>alert(1)</script>', '${db_password}', 'from<url>'
            from t where password = 'from sql';
            """);
    assertThat(new HtmlPage("Hive", outcomes, secrets).render())
        .contains("&lt;/pre&gt;&lt;script&gt;", "<ins>Rewritten</ins>", "***")
        .contains("jobs/<wbr>&lt;b&gt;.sql:2")
        .doesNotContain("<script", "<b>", "<del>", "from set", "from sql", "url&gt;");
  }
}
