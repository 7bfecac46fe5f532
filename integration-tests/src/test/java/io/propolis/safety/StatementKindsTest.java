package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of statement works with every rule forced, and rewrites keep out where they must. */
class StatementKindsTest extends Sales {
  private static final String WANTED =
      "(SELECT k FROM (SELECT k, sum(v) s FROM sales GROUP BY k) g WHERE k IN (SELECT k FROM wanted WHERE tag = 'secret') AND s > 0)";

  @BeforeEach
  void beStrict() {
    hive.set("propolis.strict", "true");
    hive.set("propolis.explain", "rules");
  }

  private void transactional() {
    hive.set("hive.support.concurrency", "true");
    hive.set("hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");
  }

  private void assertKeptOut(String statement, String reason) {
    // Physical rules change no subtree, and reach every statement.
    Explain explain =
        ((EmbeddedSession) hive)
            .with(Map.of("propolis.rules.disabled", "operator"), () -> hive.explainCbo(statement));
    assertThat(explain.fired()).isEmpty();
    assertThat(explain.declined())
        .isNotEmpty()
        .allMatch(line -> line.contains("rewrites keep out") && line.contains(reason));
  }

  @Test
  void insertCtasAndViewsAreRewritten() {
    assertThat(hive.explainCbo("CREATE TABLE copied AS " + QUERY).fired()).contains(RULE);
    hive.execute("CREATE TABLE copied AS " + QUERY);
    assertThat(rows("SELECT * FROM copied")).isEqualTo(ROWS);

    assertThat(hive.explainCbo("INSERT OVERWRITE TABLE copied " + QUERY).fired()).contains(RULE);
    hive.execute("INSERT OVERWRITE TABLE copied " + QUERY);
    assertThat(rows("SELECT * FROM copied")).isEqualTo(ROWS);

    hive.execute("CREATE VIEW totals AS " + QUERY);
    assertThat(hive.explainCbo("SELECT * FROM totals").fired()).contains(RULE);
    assertThat(rows("SELECT * FROM totals")).isEqualTo(ROWS);
    hive.set("propolis.mode", "off");
    assertThat(rows("SELECT * FROM totals")).isEqualTo(ROWS);
  }

  @Test
  void multiInsertAndMaterializedCteWork() {
    hive.execute("CREATE TABLE halves (k INT, s BIGINT) PARTITIONED BY (p INT)");
    hive.execute(
        "FROM ("
            + QUERY
            + ") q INSERT INTO halves PARTITION (p = 1) SELECT * WHERE k = 1 INSERT INTO halves PARTITION (p = 2) SELECT * WHERE k > 1");
    assertThat(rows("SELECT k, s FROM halves")).isEqualTo(ROWS);

    hive.set("hive.optimize.cte.materialize.threshold", "1");
    hive.set("hive.optimize.cte.materialize.full.aggregate.only", "false");
    String query = "WITH q AS (" + QUERY + ") SELECT x.* FROM q x JOIN q y ON x.k = y.k";
    assertThat(hive.explainCbo(query).fired()).contains(RULE);
    assertThat(rows(query)).isEqualTo(ROWS);
  }

  @Test
  void updateDeleteAndMergeAreRewrittenApartFromTheTableThatTheyChange() {
    transactional();
    hive.execute(
        "CREATE TABLE ledger (k INT, v INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')");
    hive.execute("INSERT INTO ledger VALUES (1, 1), (2, 2)");
    String update = "UPDATE ledger SET v = 100 WHERE k IN " + WANTED;
    String merge =
        "MERGE INTO ledger l USING ("
            + QUERY
            + ") q ON l.k = q.k WHEN MATCHED THEN UPDATE SET v = l.v + 1 WHEN NOT MATCHED THEN INSERT VALUES (q.k, 0)";
    String delete = "DELETE FROM ledger WHERE k IN " + WANTED;

    for (String statement : List.of(update, merge, delete)) {
      assertThat(hive.explainCbo(statement).fired()).contains(RULE);
    }
    assertKeptOut(
        "DELETE FROM ledger WHERE k IN (SELECT max(k) FROM ledger GROUP BY ROLLUP (v))",
        "UPDATE, DELETE or MERGE");
    hive.execute(update);
    hive.execute(merge);
    assertThat(rows("SELECT * FROM ledger")).containsExactly("1\t101", "2\t2", "3\t0");
    hive.execute(delete);
    assertThat(rows("SELECT * FROM ledger")).containsExactly("2\t2", "3\t0");
  }

  @Test
  void secondCompilationKeepsItsTransaction() {
    transactional();
    hive.execute(
        "CREATE TABLE journal (k INT, s BIGINT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')");
    hive.execute("INSERT INTO journal VALUES (9, 9)");
    hive.set("propolis.strict", "false");
    only("CallUnknownFunction");

    hive.execute("INSERT INTO journal SELECT k + 1, s FROM journal WHERE k > 0");
    assertThat(rows("SELECT * FROM journal WHERE k > 0")).containsExactly("10\t9", "9\t9");
  }

  @ParameterizedTest
  @CsvSource({"DEFAULT", "DUMMY"})
  void materializedViewStillAnswersAndRebuildsIncrementally(String registry) {
    hive.close();
    hive = session(Map.of("hive.server2.materializedviews.registry.impl", registry));
    beStrict();
    transactional();
    String facts = "facts_" + registry;
    hive.execute(
        "CREATE TABLE "
            + facts
            + " (k INT, g INT, v INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')");
    hive.execute("INSERT INTO " + facts + " VALUES (1, 1, 10), (1, 1, 20), (2, 1, 5)");
    String definition =
        "SELECT x.k, sum(x.v) s, count(*) n FROM "
            + facts
            + " x JOIN "
            + facts
            + " y ON x.k = y.k GROUP BY x.k";
    String query =
        "SELECT k, s FROM ("
            + definition.replace(", count(*) n", "")
            + ") t WHERE k IN (SELECT k FROM wanted WHERE tag = 'secret')";
    assertThat(hive.explainCbo(query).fired()).contains(RULE);

    hive.execute("CREATE MATERIALIZED VIEW summary AS " + definition);
    try {
      assertThat(hive.explainCbo(query).declined())
          .anyMatch(line -> line.contains("a materialized view may answer"));
      assertThat(hive.explainCbo(query).plan()).contains("[safety, summary]");
      assertThat(hive.explainCbo(QUERY).fired()).contains(RULE);

      hive.execute("INSERT INTO " + facts + " VALUES (1, 1, 1)");
      assertThat(hive.explainCbo(query).fired()).as("over a stale view").contains(RULE);
      String rebuild = "ALTER MATERIALIZED VIEW summary REBUILD";
      assertThat(hive.explainCbo(rebuild).plan())
          .contains("writeid")
          .isEqualTo(stock(rebuild).plan());
      hive.execute(rebuild);
      hive.set("propolis.mode", "off");
      assertThat(rows("SELECT * FROM summary")).containsExactly("1\t93\t9", "2\t5\t1");
    } finally {
      hive.execute("DROP MATERIALIZED VIEW summary");
    }
  }

  @Test
  void materializedViewOfMoreTablesKeepsNothingOut() {
    transactional();
    String acid = " (k INT, v INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')";
    hive.execute("CREATE TABLE lefts" + acid);
    hive.execute("CREATE TABLE rights" + acid);
    hive.execute(
        "CREATE MATERIALIZED VIEW pairs AS SELECT l.k, r.v FROM lefts l JOIN rights r ON l.k = r.k");
    try {
      assertThat(hive.explainCbo(QUERY.replace("sales", "lefts")).fired()).contains(RULE);
    } finally {
      hive.execute("DROP MATERIALIZED VIEW pairs");
    }
  }

  private static String hinted(String hint) {
    return QUERY.replaceFirst("SELECT", "SELECT /*+ " + hint + " */");
  }

  @Test
  void onlyHintsThatHiveObeysKeepRewritesOut() {
    for (String hint : List.of("MAPJOIN(g)", "streamtable(g), mapjoin(g)", "SEMI(None)")) {
      assertThat(hive.explainCbo(hinted(hint)).fired()).as(hint).contains(RULE);
    }
    assertThat(rows(hinted("MAPJOIN(g)"))).isEqualTo(ROWS);
    assertKeptOut(hinted("MAPJOIN(None)"), "hints");
    assertKeptOut(hinted("SEMI(wanted, k, sales, 100)"), "hints");
  }

  @Test
  void explainSaysHowFarRewritesReachIntoAMultiInsert() {
    hive.execute("CREATE TABLE thirds (k INT) PARTITIONED BY (p INT)");
    String clauses =
        " INSERT INTO thirds PARTITION (p = 1) SELECT k INSERT INTO thirds PARTITION (p = 2) SELECT k";
    assertThat(hive.explainCbo("FROM sales" + clauses).text())
        .contains("note: Hive plans this multi-insert without CBO");
    assertThat(hive.explainCbo("FROM (" + QUERY + ") q" + clauses).text())
        .contains("fired: " + RULE, "note: rewrites reach the FROM clause");
  }

  @Test
  void virtualColumnsKeepRewritesOut() {
    assertKeptOut(QUERY.replace("sum(v)", "max(INPUT__FILE__NAME)"), "virtual columns");
  }

  @Test
  void inputKnownToBeEmptyKeepsRewritesOut() {
    assertKeptOut(QUERY.replace("tag = 'secret'", "k > 2 AND k < 1"), "known to be empty");
  }

  @Test
  void rewritesDoNotReachAcrossSortBy() {
    assertKeptOut(
        QUERY.replace(
            "sum(v) s FROM sales", "collect_list(v) s FROM (SELECT k, v FROM sales SORT BY v) o"),
        "SORT BY");
  }
}
