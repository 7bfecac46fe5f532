package io.propolis.estimates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.propolis.sandbox.junit.HiveExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A small statement on analyzed tables samples only what their statistics cannot tell. */
class SamplingEffortTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          Data.SOURCE
              + """
              CREATE TABLE facts STORED AS ORC AS SELECT id, city, country, hot, usr FROM source;
              CREATE TABLE places STORED AS ORC AS SELECT DISTINCT city, country FROM source;
              ANALYZE TABLE facts COMPUTE STATISTICS;
              ANALYZE TABLE facts COMPUTE STATISTICS FOR COLUMNS;
              ANALYZE TABLE places COMPUTE STATISTICS;
              ANALYZE TABLE places COMPUTE STATISTICS FOR COLUMNS;
              CREATE TABLE parts (dense INT, wide INT) PARTITIONED BY (p INT) STORED AS ORC;
              INSERT INTO parts SELECT id % 100, id % 4 * 1000 + id % 10, id % 3 FROM source;
              ANALYZE TABLE parts COMPUTE STATISTICS;
              ANALYZE TABLE parts COMPUTE STATISTICS FOR COLUMNS;
              """);

  private static final String STAR =
      "SELECT f.usr, count(*) FROM facts f JOIN places p ON f.city = p.city"
          + " WHERE (f.id > 1000 OR f.id < 10) AND p.country = '1' GROUP BY f.usr";

  private static double rows(String sql) {
    return Onlooker.rows(HIVE.session(), sql).value();
  }

  private static String notesOn(String sql) {
    return Data.notes(HIVE.session().explainCbo(sql)).toString();
  }

  @Test
  void trustsStatisticsForRangesAndSmallTables() {
    assertThat(notesOn(STAR)).doesNotContainPattern("sampled[^;]*\\b(id|country)\\b");
  }

  @Test
  void samplesWhatStatisticsCannotJudge() {
    assertThat(rows("SELECT id FROM facts WHERE md5(concat(usr, '-', id)) LIKE '0%'"))
        .isCloseTo(18_750, withinPercentage(25));
  }

  @Test
  void findsAHotValueInAMainTable() {
    assertThat(rows("SELECT id FROM facts WHERE hot = 0")).isCloseTo(150_000, withinPercentage(20));
  }

  @Test
  void seesThatTheColumnsOfAJoinKeyGoTogether() {
    assertThat(
            rows(
                "SELECT id FROM facts f JOIN places p ON f.city = p.city AND f.country = p.country"))
        .isCloseTo(Data.ROWS, withinPercentage(20));
  }

  @Test
  void countsAcrossPartitionsByTheRangeIfOneOfThemNearlyFillsIt() {
    assertThat(rows("SELECT DISTINCT dense FROM parts")).isEqualTo(100);
    assertThat(rows("SELECT DISTINCT wide FROM parts")).isCloseTo(20, withinPercentage(10));
    assertThat(notesOn("SELECT DISTINCT a.dense FROM parts a JOIN parts b ON a.dense = b.wide"))
        .containsPattern("sampled[^;]*\\bwide\\b")
        .doesNotContainPattern("sampled[^;]*\\bdense\\b");
  }

  @Test
  void largeStatementSamplesTheRestToo() {
    String groups = "SELECT DISTINCT city, country FROM facts";
    assertThat(rows(groups)).isGreaterThan(5_000);
    HIVE.set("propolis.sample.min.rows", "100000");
    assertThat(rows(groups)).isCloseTo(500, withinPercentage(10));
    assertThat(notesOn(STAR)).containsPattern("sampled[^;]*\\bid\\b");
  }
}
