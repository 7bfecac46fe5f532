package io.propolis.sandbox.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.hive.HiveSession;
import io.propolis.sandbox.measure.Rounds;
import io.propolis.sandbox.rows.Rows;
import io.propolis.sandbox.script.Script;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ComparerTest {
  private final Server server = new Server();
  private final Secrets secrets = new Secrets();
  private final Comparer comparer = new Comparer(server, false, new Rounds(), secrets);

  /** Keeps settings, echoes a statement as its plan, and records what it is asked to run. */
  private static final class Server implements HiveSession {
    final Map<String, String> settings = new HashMap<>();
    final List<String> executed = new ArrayList<>();
    String report = "PROPOLIS:\n  fired: SomeRule";
    Supplier<String> rowWhenOff = () -> "row";

    @Override
    public Rows execute(String sql) {
      boolean on = "on".equals(settings.get("propolis.mode"));
      if (sql.startsWith("SET ")) {
        String[] pair = sql.substring(4).split("=", 2);
        String value = pair.length == 2 ? settings.put(pair[0], pair[1]) : settings.get(pair[0]);
        return Rows.ofLines(List.of(pair[0] + (value == null ? " is undefined" : "=" + value)));
      }
      if (sql.startsWith("EXPLAIN CBO ")) {
        return Rows.ofLines((on ? "Rewritten\n  " + sql + "\n" + report : sql).lines().toList());
      }
      executed.add(sql + ", cache " + settings.get("hive.query.results.cache.enabled"));
      return Rows.ofLines(List.of(on ? "row" : rowWhenOff.get()));
    }

    @Override
    public void close() {}
  }

  private List<Outcome> compare(String script) {
    return Script.parse("<b>.sql", script).statements().stream()
        .peek(statement -> secrets.findInStatement(statement.sql()))
        .flatMap(statement -> comparer.compare(statement).stream())
        .toList();
  }

  private Execution.Verdict verdict() {
    return compare("select 1").get(0).execution().verdict();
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
    assertThat(server.executed).containsOnly("select 7, cache false");
  }

  @Test
  void otherRowsAreAFaultUnlessARepairActedOrStockHivesVary() {
    assertThat(verdict()).isEqualTo(Execution.Verdict.EQUAL);
    server.rowWhenOff = () -> "other";
    assertThat(verdict()).isEqualTo(Execution.Verdict.DIFFERENT);
    server.report = "PROPOLIS:\n  repaired: SomeRepair";
    assertThat(verdict()).isEqualTo(Execution.Verdict.REPAIRED);
    server.rowWhenOff = () -> "row " + server.executed.size();
    assertThat(verdict()).isEqualTo(Execution.Verdict.UNSTABLE);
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
        .contains("&lt;/pre&gt;&lt;script&gt;", "&lt;b&gt;.sql:2", "<ins>Rewritten</ins>", "***")
        .doesNotContain("<script", "<b>", "<del>", "from set", "from sql", "url&gt;");
  }
}
