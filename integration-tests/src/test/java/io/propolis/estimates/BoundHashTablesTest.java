package io.propolis.estimates;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whatever leads Hive to a hash table that stock Hive does not have, its size must be bounded. In
 * these tables the averages mislead: one account has 70% of the events, and so have 39 bots, nine
 * tags in ten are one value, and one mail in 200 is a thousand times longer than the others.
 */
class BoundHashTablesTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE pages STORED AS ORC AS SELECT i id, concat('title', i) title FROM %s;
          CREATE TABLE accounts STORED AS ORC AS SELECT id, if(id = 0, 'guest', concat('user', id)) name,
            if(id < 40, 'bot', concat('kind', id)) kind FROM pages WHERE id < 2000;
          CREATE TABLE events STORED AS ORC AS SELECT id page, if(id %% 10 < 7, 0, id %% 2000) account,
            if(id %% 10 < 7, id %% 39, id %% 2000) bot, concat('agent', id %% 50, repeat('x', 100)) payload,
            if(id %% 10 < 9, 'hot', cast(id AS STRING)) tag FROM pages;
          CREATE TABLE mail STORED AS ORC AS SELECT id, if(id %% 200 = 7, 'pdf', 'text') kind,
            if(id %% 200 = 7, repeat('x', 5000), 'hello') body FROM pages;
          SET hive.stats.autogather=false;
          CREATE TABLE raw_mail STORED AS TEXTFILE AS SELECT * FROM mail;
          CREATE TABLE raw_events STORED AS TEXTFILE AS SELECT page, tag FROM events;
          """
              .formatted(Data.numbers(60_000)));

  @BeforeEach
  void lowerTheThreshold() {
    HIVE.set("propolis.force", "false")
        .set("hive.auto.convert.join.noconditionaltask.size", "200000");
  }

  private static List<String> plan(String sql) {
    return HIVE.session().execute("EXPLAIN " + sql).lines();
  }

  private static long count(List<String> plan, String text) {
    return plan.stream().filter(line -> line.contains(text)).count();
  }

  private static long partitionedHashJoins(String sql) {
    return count(plan(sql), "DynamicPartitionHashJoin:true");
  }

  private static long broadcasts(String sql) {
    List<String> plan = plan(sql);
    return count(plan, "Map Join Operator") - count(plan, "DynamicPartitionHashJoin:true");
  }

  private static long stockBroadcasts(String sql) {
    return HIVE.session().with(Map.of("propolis.mode", "off"), () -> broadcasts(sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 | e.payload | events e JOIN accounts a ON e.account = a.id JOIN pages p ON e.page = p.id WHERE a.name LIKE 'guest%'
          1 | e.bot     | events e JOIN accounts a ON e.bot = a.id JOIN pages p ON e.page = p.id WHERE a.kind LIKE 'bot%'
          0 | m.body    | mail m JOIN pages p ON m.id = p.id WHERE m.kind = 'pdf'
          0 | m.body    | raw_mail m JOIN pages p ON m.id = p.id WHERE m.kind = 'pdf'
          0 | m.b       | (SELECT id, max(repeat(kind, 9999)) b FROM mail WHERE kind LIKE 'pdf%' GROUP BY id) m JOIN pages p ON m.id = p.id
          """)
  void inputThatIsOnlyLikelyToBeSmallIsNotBroadcast(int expected, String column, String from) {
    String sql = "SELECT max(concat(p.title, " + column + ")) FROM " + from;
    assertThat(broadcasts(sql)).isEqualTo(expected).isEqualTo(stockBroadcasts(sql));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          GiveHiveEstimates     | e.tag     | raw_events e JOIN pages p ON e.page = p.id WHERE e.tag IN ('hot', 'cold')
          UnwrapComparison      | e.payload | events e JOIN pages p ON e.page = p.id WHERE e.account + 1 = 1
          PushSemiJoinBelowJoin | e.payload | pages p JOIN events e ON e.page = p.id WHERE e.account IN (SELECT id FROM accounts WHERE name = 'guest')
          OrderJoins            | e.payload, q.title | events e JOIN pages p ON e.page = p.id LEFT JOIN pages q ON e.bot = q.id JOIN accounts a ON e.account = a.id WHERE a.name = 'guest'
          """)
  void rewriteLeadsHiveToNoSuchBroadcast(String rule, String columns, String from) {
    String sql = "SELECT count(*), max(concat(p.title, " + columns + ")) FROM " + from;
    assertThat(HIVE.session().explainCbo(sql).fired()).contains(rule);
    assertThat(broadcasts(sql)).isEqualTo(stockBroadcasts(sql));
  }

  @Test
  void narrowRowsOfABoundedTableAreBroadcast() {
    String sql = "SELECT max(p.title) FROM mail m JOIN pages p ON m.id = p.id WHERE m.kind = 'pdf'";
    assertThat(stockBroadcasts(sql)).isZero();
    assertThat(broadcasts(sql)).isOne();
    // All 60,000 keys no longer fit a quarter of a task's memory.
    HIVE.set("hive.tez.container.size", "4");
    assertThat(broadcasts(sql)).isZero();
  }

  @Test
  void joinOnAKeyThatTheFilesShowToBeUniqueIsBounded() {
    String sql =
        "SELECT max(p.title) FROM mail m JOIN pages q ON m.id = q.id JOIN pages p ON m.id + 1 = p.id WHERE q.title LIKE '%777'";
    assertThat(stockBroadcasts(sql)).isZero();
    assertThat(broadcasts(sql)).isEqualTo(2);
  }

  @Test
  void changedPlanKeepsTheBroadcastsOfStockHive() {
    String sql =
        "SELECT max(concat(p.title, e.payload)) FROM events e JOIN pages p ON e.page = p.id WHERE e.account = 0 AND p.id + 1 > 5";
    assertThat(HIVE.session().explainCbo(sql).fired()).contains("UnwrapComparison");
    assertThat(broadcasts(sql)).isOne().isEqualTo(stockBroadcasts(sql));
    assertThat(broadcasts("ANALYZE " + sql)).isOne();
  }

  @Test
  void partitionedHashJoinHoldsNoUnboundedInput() {
    HIVE.set("hive.optimize.dynamic.partition.hashjoin", "true")
        .set("propolis.force", "true")
        .set("propolis.rules.disabled", "all")
        .set("propolis.rules.enabled", "ConvertSetOpToSemiJoin");
    String sql =
        "SELECT title FROM (SELECT * FROM pages UNION ALL SELECT * FROM pages) p INTERSECT SELECT %s FROM mail";

    assertThat(partitionedHashJoins(sql.formatted("body"))).isOne();
    assertThat(partitionedHashJoins(sql.formatted("repeat(body, 9999)"))).isZero();
  }

  /** Another tool fills the partitions, so the metastore knows no sizes. */
  @Test
  void oneLargePartitionIsFoundAmongSmallOnes() {
    EmbeddedSession session = HIVE.session();
    session.execute(
        "CREATE EXTERNAL TABLE sales (id INT) PARTITIONED BY (country INT) STORED AS ORC");
    String sales = Data.locationOf(session, "sales");
    for (int country = 10; country < 22; country++) {
      session.execute("ALTER TABLE sales ADD PARTITION (country = " + country + ")");
      String source = Data.locationOf(session, country == 17 ? "pages" : "accounts");
      session.execute("dfs -cp %s/000000_0 %s/country=%d/".formatted(source, sales, country));
    }
    String sql = "SELECT max(p.title) FROM sales s JOIN pages p ON s.id = p.id";
    assertThat(Data.notes(session.explainCbo(sql))).contains("sales: 82,000 rows");
    assertThat(broadcasts(sql)).isZero();
  }

  @Test
  void sizeFromPartOfTheFilesDoesNotLowerHives() {
    Data.run(
        HIVE.session(),
        """
        SET hive.stats.autogather=false;
        CREATE TABLE spread (id INT) PARTITIONED BY (dt INT) STORED AS ORC;
        INSERT INTO spread SELECT id, id % 20 FROM accounts;
        """);
    String sql = "SELECT max(p.title) FROM spread s JOIN pages p ON s.id = p.id WHERE s.dt < ";
    assertThat(scanOfSpread(sql + 10)).contains("(rows=1000 ");
    assertThat(scanOfSpread(sql + 99))
        .doesNotContain("(rows=2000 ")
        .isEqualTo(
            HIVE.session().with(Map.of("propolis.mode", "off"), () -> scanOfSpread(sql + 99)));
  }

  private static String scanOfSpread(String sql) {
    List<String> plan = plan(sql);
    int table =
        plan.indexOf(plan.stream().filter(it -> it.contains("@spread,")).findFirst().orElseThrow());
    return plan.get(table - 1).replaceAll(".*] ", "");
  }
}
