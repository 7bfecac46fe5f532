package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.junit.HiveExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The engine holds every rule, a careless one of a third party's too, to what is safe. */
class ReviewTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE a (k INT, j INT) STORED AS ORC;
          INSERT INTO a VALUES (1, 1), (9, 2);
          CREATE TABLE b (k INT, v INT, s STRING) STORED AS ORC;
          INSERT INTO b VALUES (1, 10, '2024-01-05'), (7, 70, 'n/a');
          CREATE TABLE coded (k INT, c CHAR(20)) STORED AS ORC;
          INSERT INTO coded VALUES (1, 'Degree'), (7, 'College'), (3, NULL);
          CREATE TABLE days (k INT) PARTITIONED BY (p INT) STORED AS ORC;
          """);

  private static final String RECENT = "CAST(b.s AS DATE FORMAT 'YYYY-MM-DD') > DATE '2024-01-01'";
  private static final String OUTER =
      " FROM a LEFT JOIN b ON a.k = b.k WHERE b.k IS NULL OR " + RECENT;
  private static final String OR_JOIN = "SELECT a.k FROM a JOIN b ON a.k = b.k OR a.j = b.v";

  private static void only(String rule) {
    HIVE.set("propolis.rules.disabled", "all").set("propolis.rules.enabled", rule);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT * FROM a WHERE k > rand()                                             | rand()
      SELECT * FROM (SELECT k, uuid() u FROM a) t WHERE u > 'a'                    | uuid()
      SELECT * FROM (SELECT k FROM a LIMIT 1) t WHERE k > 0                        | LIMIT
      SELECT * FROM (SELECT k, collect_list(j) c FROM a GROUP BY k) t WHERE c[0] > 0 | order of rows
      """)
  void whatCanDifferIsReadOnce(String query, String reason) {
    only("ReadTwice");
    HIVE.assertThat(query).declines("ReadTwice", reason);
  }

  @Test
  void whatCannotDifferMayBeReadTwice() {
    only("ReadTwice");
    HIVE.assertThat("SELECT * FROM a WHERE j > 1").fires("ReadTwice").returnsSameRows();
  }

  @Test
  void charConstantIsKeptFromItsPaddedSelf() {
    only("DeriveFilterFromDisjunction");
    HIVE.assertThat(
            "SELECT b.k FROM b, coded x WHERE x.k = b.k AND ((x.c = 'Degree' AND b.v BETWEEN 1 AND 20)"
                + " OR (x.c = 'College' AND b.v BETWEEN 15 AND 90))")
        .declines("DeriveFilterFromDisjunction", "its padded self")
        .returnsSameRows();
  }

  @Test
  void charConstantInOneSpellingIsNoHindrance() {
    only("ReadTwice");
    HIVE.assertThat("SELECT k FROM coded WHERE c IN ('Degree', 'College')")
        .fires("ReadTwice")
        .returnsSameRows();
  }

  @Test
  void unionIsNotWorthTheShuffleOfAWrite() {
    only("ReadTwice");
    HIVE.set("propolis.force", "false");
    HIVE.assertThat("INSERT INTO a SELECT * FROM a WHERE j > 1")
        .declines("ReadTwice", "would have to shuffle");
    HIVE.assertThat("INSERT INTO a SELECT k, max(j) FROM a WHERE j > 1 GROUP BY k")
        .fires("ReadTwice");
  }

  @Test
  void callThatCanFailStaysAboveTheJoin() {
    only("FilterPaddedSide");
    HIVE.assertThat("SELECT b.v" + OUTER).declines("FilterPaddedSide", "cast_format() could fail");
    HIVE.assertThat("SELECT b.v" + OUTER.replace(RECENT, "b.s < 'a'")).fires("FilterPaddedSide");
  }

  @Test
  void callThatCanFailDoesNotBecomeAJoinKey() {
    only("SplitDisjunctiveJoin");
    HIVE.assertThat(
            "SELECT a.k FROM a LEFT JOIN b ON (a.k + 4 = day(CAST(b.s AS DATE FORMAT 'YYYY-MM-DD'))"
                + " OR a.j = b.k) AND b.v < a.k + 20")
        .declines("SplitDisjunctiveJoin", "could fail");
  }

  @Test
  void callThatFailsOnlyWhenVectorizedStaysInRowMode() {
    only("SplitDisjunctiveJoin");
    HIVE.assertThat(
            "SELECT a.k FROM (SELECT * FROM b WHERE %s) b JOIN a ON a.k = b.k OR a.j = b.v"
                .formatted(RECENT))
        .declines("SplitDisjunctiveJoin", "once the join is vectorized");
  }

  @Test
  void hivesPushDownAfterARuleLeavesItThereToo() {
    HIVE.assertThat("SELECT sum(b.v)" + OUTER).fires("InferNotNullFromAggregate").returnsRows("10");
  }

  @Test
  void passBeforeHivesPushDownKeepsOut() {
    HIVE.assertThat("SELECT b.v" + OUTER + " INTERSECT SELECT j FROM a")
        .declines("ConvertSetOpToSemiJoin", "lies above an outer join");
  }

  @Test
  void conjunctThatShieldsACallKeepsItsForm() {
    String query = "SELECT v FROM b WHERE substr(s, 1, 2) = '20' AND ";
    HIVE.assertThat(query + RECENT).declines("UnwrapComparison", "could fail").returnsSameRows();
    HIVE.assertThat(query + "regexp_extract(s, '-(..)') = '01'").fires("UnwrapComparison");
    HIVE.assertThat(query + "regexp_extract(s, '-(..)', 2) = '01'").skips("UnwrapComparison");
  }

  @Test
  void joinsKeepTheirOrderAroundAConditionThatCanFail() {
    HIVE.assertThat(
            """
            SELECT a.k FROM a JOIN b ON a.k = b.k JOIN a c
            ON c.k = a.k AND assert_true(c.j < b.v) IS NULL WHERE a.j + 1 = 2""")
        .declines("UnwrapComparison", "joins are yet to be ordered");
  }

  @Test
  void preparedStatementRuns() {
    String prepare = "PREPARE p FROM SELECT sum(v) OVER (PARTITION BY k) FROM b WHERE k > ?";
    HIVE.session().execute(prepare);
    assertThat(HIVE.session().execute("EXECUTE p USING 5").lines()).containsExactly("70");
  }

  @Test
  void strictCheckRefusesTheCrossProductThatWasWritten() {
    HIVE.set("hive.strict.checks.cartesian.product", "true");
    assertThatThrownBy(() -> HIVE.session().execute(OR_JOIN)).hasMessageContaining("Cartesian");
  }

  @Test
  void strictCheckRefusesACrossProductThatWasWrittenBesideARepair() {
    String query = "SELECT a.k FROM a LEFT JOIN b ON a.k = b.k CROSS JOIN a c WHERE b.v IS NULL";
    assertThat(HIVE.session().explainCbo(query).repaired()).isNotEmpty();
    HIVE.set("hive.strict.checks.cartesian.product", "true");
    assertThatThrownBy(() -> HIVE.session().execute(query)).hasMessageContaining("Cartesian");
  }

  @Test
  void strictCheckMeetsNoNewCrossProduct() {
    HIVE.set("hive.strict.checks.cartesian.product", "true");
    HIVE.assertThat("SELECT k, sum(j) OVER () FROM a")
        .declines("ReplaceWholeWindowWithJoin", "strict check");
  }

  @Test
  void strictCheckRefusesAnUnfilteredTableThatARuleWouldRemove() {
    String query = "SELECT DISTINCT a.j FROM a LEFT JOIN days d ON a.k = d.k";
    HIVE.set("hive.strict.checks.no.partition.filter", "true");
    assertThatThrownBy(() -> HIVE.session().execute(query))
        .hasMessageContaining("without a partition filter");
    HIVE.assertThat(query + " AND d.p = 1").fires("RemoveUnusedOuterJoin");
  }

  @Test
  void mapReduceGetsNoFurtherStage() {
    HIVE.set("hive.execution.engine", "mr");
    HIVE.assertThat(OR_JOIN).declines("SplitDisjunctiveJoin", "MapReduce");
    HIVE.assertThat("SELECT k FROM a WHERE j + 1 = 2").fires("UnwrapComparison");
  }
}
