package io.propolis.estimates;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.propolis.api.Estimate;
import io.propolis.cli.fuzz.judge.FalseEstimates;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.junit.HiveExtension;
import io.propolis.sandbox.script.Script;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Estimates on tables that nobody analyzed are close to the truth, in every format. */
class SamplingTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          Data.SOURCE
              + """
              CREATE TABLE t_parquet STORED AS PARQUET AS SELECT * FROM source;
              CREATE TABLE t_text STORED AS TEXTFILE AS SELECT * FROM source;
              CREATE TABLE t_avro STORED AS AVRO AS SELECT * FROM source;
              CREATE TABLE t_stripes STORED AS ORC
                TBLPROPERTIES ('orc.stripe.row.count' = '5000') AS SELECT * FROM source;
              CREATE TABLE t_parts %s PARTITIONED BY (dt STRING) STORED AS ORC;
              INSERT INTO t_parts SELECT *, lpad(cast(id / 7500 AS INT), 2, '0') FROM source;
              CREATE TABLE few STORED AS ORC AS SELECT id, usr FROM source WHERE id < 100;
              SET hive.exec.compress.output=true;
              CREATE TABLE t_zipped STORED AS TEXTFILE AS SELECT * FROM source;
              """
                  .formatted(Data.COLUMNS));

  private static final String JOIN =
      "SELECT count(*) FROM source a JOIN t_parquet b ON a.id = b.id JOIN few c ON b.usr = c.usr";

  private static void assertAbout(double truth, double factor, String sql) {
    Estimate rows = Onlooker.rows(HIVE.session(), sql);
    assertTrue(
        rows.isReal() && rows.value() >= truth / factor && rows.value() <= truth * factor,
        () -> sql + " gives " + truth + " rows, not " + rows);
  }

  @ParameterizedTest
  @ValueSource(strings = {"source", "t_parquet", "t_text", "t_avro", "t_stripes", "t_parts"})
  void countsRowsAndValuesWhateverTheirOrder(String table) {
    assertAbout(Data.ROWS, 1.15, "SELECT id FROM " + table);
    assertAbout(Data.ROWS, 1.2, "SELECT DISTINCT id FROM " + table);
    assertAbout(30_000, 1.3, "SELECT DISTINCT visit FROM " + table);
    assertAbout(100, 1.6, "SELECT DISTINCT day FROM " + table);
    assertAbout(40_000, 1.3, "SELECT DISTINCT usr FROM " + table);
    assertAbout(500, 1.1, "SELECT DISTINCT city, country FROM " + table);
    assertAbout(9, 1.2, "SELECT DISTINCT length(usr), country = '1' FROM " + table);
    assertAbout(75_000, 1.2, "SELECT id FROM " + table + " WHERE rare IS NOT NULL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"source", "t_parquet", "t_text", "t_parts"})
  void judgesAnyBuiltInPredicate(String table) {
    String where = "SELECT id FROM " + table + " WHERE ";
    assertAbout(150_000, 1.2, where + "hot = 0");
    assertAbout(18_750, 1.3, where + "md5(concat(usr, '-', id)) LIKE '0%'");
    assertAbout(600, 1.6, where + "city = 21 AND country = '1'");
    assertAbout(75_000, 1.3, where + "day >= '2020-03-16'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORC", "PARQUET", "TEXTFILE"})
  void takesFieldsAndMapEntriesForColumns(String format) {
    String table = "feed_" + format;
    HIVE.session()
        .execute(
            """
            CREATE TABLE %s STORED AS %s AS SELECT id, map('a', id %% 7, 'b', rare) tags,
              named_struct('usr', usr, 'geo', named_struct('city', city, 'country', country)) rec
            FROM source WHERE id < 100000
            """
                .formatted(table, format));
    assertAbout(500, 1.1, "SELECT DISTINCT rec.geo.city, rec.geo.country FROM " + table);
    assertAbout(7, 1.1, "SELECT DISTINCT tags['a'] FROM " + table);
    assertAbout(5_000, 1.3, "SELECT id FROM " + table + " WHERE rec.geo.country = '1'");
    assertAbout(75_000, 1.1, "SELECT id FROM " + table + " WHERE tags['b'] IS NULL");
    assertAbout(100_000, 1.3, "SELECT f.id FROM " + table + " f JOIN few ON f.tags['a'] = few.id");
  }

  @Test
  void rowsThatLieBetweenTheSampledOnesAreWithinTheRange() {
    for (int visit = 1_000; visit < 30_000; visit += 3_700) {
      Estimate rows =
          Onlooker.rows(
              HIVE.session(),
              "SELECT id FROM t_stripes WHERE cast(visit / 100 AS INT) = " + visit / 100);
      assertTrue(rows.low() <= 1_000 && 1_000 <= rows.high(), rows.toString());
    }
  }

  @Test
  void readsCompressedTextFromItsStart() {
    assertAbout(Data.ROWS, 1.2, "SELECT id FROM t_zipped");
    assertAbout(30_000, 1.3, "SELECT DISTINCT visit FROM t_zipped");
  }

  @Test
  void countsOnlyThePartitionsThatAreRead() {
    assertAbout(15_000, 1.01, "SELECT id FROM t_parts WHERE dt >= '38'");
    assertAbout(40 * 500, 1.3, "SELECT DISTINCT dt, city FROM t_parts");
  }

  @Test
  void subtractsWhatAnAcidTableHasDeleted() {
    try (EmbeddedSession session = EmbeddedHive.get().openLeanSession(EmbeddedHive.TRANSACTIONAL)) {
      Script.parse(
              "acid",
              """
          SET hive.stats.autogather=false;
          CREATE TABLE default.sampled_acid (id INT, usr STRING) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
          INSERT INTO default.sampled_acid SELECT p, md5(cast(crc32(cast(p AS STRING)) % 900 AS STRING))
          FROM (SELECT posexplode(split(space(99999), ' ')) AS (p, v)) x;
          INSERT OVERWRITE TABLE default.sampled_acid SELECT * FROM default.sampled_acid;
          DELETE FROM default.sampled_acid WHERE id < 40000;
          """)
          .execute(session);
      assertEquals(
          60_000, Onlooker.rows(session, "SELECT id FROM default.sampled_acid").value(), 1);
      assertEquals(
          900, Onlooker.rows(session, "SELECT DISTINCT usr FROM default.sampled_acid").value(), 10);
      session.execute("DROP TABLE default.sampled_acid");
    }
  }

  @Test
  void noticesStaleStatisticsAndChangedFiles() {
    run("CREATE TABLE grown STORED AS ORC AS SELECT id, usr FROM few");
    assertAbout(100, 1.01, "SELECT id FROM grown");
    HIVE.set("hive.stats.autogather", "false");
    for (int times = 1; times <= 2; times++) {
      run("INSERT INTO grown SELECT id, usr FROM source");
      run("ALTER TABLE grown UPDATE STATISTICS SET ('numRows' = '100')");
      assertAbout(100 + times * Data.ROWS, 1.01, "SELECT id FROM grown");
    }
    assertAbout(40_000, 1.3, "SELECT DISTINCT usr FROM grown");
    String notes =
        Data.notes(
            Onlooker.watch(HIVE.session(), "SELECT id FROM grown", (plan, it) -> it.rows(plan)));
    assertTrue(notes.endsWith("grown: 600,100 rows (the statistics are stale)"), notes);
  }

  @Test
  void analyzedPartitionsKeepTheirStatisticsBesideAnEmptyOne() {
    run("CREATE TABLE daily (id INT) PARTITIONED BY (dt INT) STORED AS ORC");
    run("INSERT INTO daily SELECT hash(usr) + id, id % 2 FROM source");
    run("ALTER TABLE daily ADD PARTITION (dt = 2)");
    assertAbout(Data.ROWS, 1.3, "SELECT DISTINCT id FROM daily");
    HIVE.set("propolis.sample", "false");
    assertAbout(Data.ROWS, 1.01, "SELECT id FROM daily");
    assertAbout(150_000, 1.5, "SELECT DISTINCT id FROM daily WHERE dt = 0");
  }

  @Test
  void predicateThatNothingCanJudgeHasAWideRange() {
    Estimate rows =
        Onlooker.rows(HIVE.session(), "SELECT city FROM source GROUP BY city HAVING sum(id) > 5");
    assertTrue(rows.low() <= 10 && rows.high() >= 500, rows.toString());
  }

  @Test
  void hiveGetsTheEstimatesWhereItJoins() {
    HIVE.set("propolis.force", "false");
    Explain explain = HIVE.session().explainCbo(JOIN);
    assertTrue(explain.fired().contains("GiveHiveEstimates"), explain.text());
    assertTrue(
        Data.notes(explain).contains("t_parquet: 300,000 rows; sampled id, usr"), explain.text());
    assertFalse(explain.text().contains("secret"), explain.text());
    assertTrue(physicalPlan().contains("(rows=300000 "), physicalPlan());
    assertEquals(explain, HIVE.session().explainCbo(JOIN));
    HIVE.assertThat(JOIN).returnsSameRows();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sample=false",
        "mode=shadow",
        "rules.disabled=all",
        "rules.disabled=GiveHiveEstimates"
      })
  void hiveKeepsItsOwnGuessesUnder(String setting) {
    String stock = HIVE.session().with(Map.of("propolis.mode", "off"), SamplingTest::physicalPlan);
    HIVE.set("propolis.force", "false");
    run("SET propolis." + setting);
    assertFalse(stock.contains("(rows=300000 "));
    assertFalse(physicalPlan().contains("(rows=300000 "), physicalPlan());
  }

  @Test
  void declineNamesWhatItLacked() {
    HIVE.set("propolis.force", "false").set("propolis.explain", "rules");
    String nested =
        "SELECT count(*), count(DISTINCT usr), count(DISTINCT size(attributes)) FROM source";
    assertTrue(
        declines(nested).matches("(?s).*missing or guessed for \\w+\\.source\\.attributes.*"),
        declines(nested));
    HIVE.set("propolis.sample", "false");
    assertTrue(
        declines(nested).matches("(?s).*missing or guessed for \\w+\\.source(\\n.*)?"),
        declines(nested));
  }

  @Test
  void falseEstimatesDecideNoRows() {
    HIVE.set(FalseEstimates.SETTING, "true")
        .set("hive.exec.reducers.max", "2")
        .set("hive.compute.query.using.stats", "true");
    run("ANALYZE TABLE few COMPUTE STATISTICS FOR COLUMNS");
    HIVE.assertThat("SELECT count(*), count(usr), min(id), max(id) FROM few").returnsSameRows();
    HIVE.assertThat(
            "SELECT count(*) FROM few a JOIN few b ON a.id = b.id JOIN few c ON b.usr = c.usr WHERE a.id > 30 AND b.id < 60 AND c.usr IS NOT NULL")
        .fires("GiveHiveEstimates")
        .returnsSameRows();
  }

  private static String declines(String sql) {
    return String.join("\n", HIVE.session().explainCbo(sql).declined());
  }

  private static String physicalPlan() {
    return String.join("\n", HIVE.session().execute("EXPLAIN " + JOIN).lines());
  }

  private static void run(String sql) {
    HIVE.session().execute(sql);
  }
}
