package io.propolis.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two snapshots of one table are never shared or confused, by Propolis or by Hive. */
class SnapshotsTest {
  private static final String REPAIR = "RepairMixedSnapshots";
  private static final String V1 = "t FOR SYSTEM_VERSION AS OF 'v1'";
  private static final String TWO_SUMS =
      "SELECT a.s, b.s FROM (SELECT sum(v) s FROM %s WHERE k < 5) a,"
          + " (SELECT sum(v) s FROM t WHERE k < 6) b";
  private static final String NEW_ROWS =
      "SELECT count(*), sum(v) FROM (SELECT k, v FROM t y EXCEPT SELECT k, v FROM " + V1 + " x) d";

  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          SET hive.stats.autogather=false;
          CREATE EXTERNAL TABLE t (k INT, v INT) STORED BY '%1$s' TBLPROPERTIES (
            'rows.current'='1,1 2,10 1,1000', 'rows.v1'='1,1 2,10', 'rows.7'='1,7',
            'rows.past'='1,1', 'rows.branch_b'='1,1 3,100');
          CREATE EXTERNAL TABLE parent (id INT, PRIMARY KEY (id) DISABLE RELY) STORED BY '%1$s'
            TBLPROPERTIES ('rows.current'='1 2', 'rows.v1'='1');
          CREATE EXTERNAL TABLE child (
            p INT NOT NULL DISABLE RELY, FOREIGN KEY (p) REFERENCES parent (id) DISABLE RELY)
            STORED BY '%1$s' TBLPROPERTIES ('rows.current'='1 2', 'rows.v1'='1 9');
          CREATE TABLE plain STORED AS ORC AS SELECT explode(array(1, 2, 3)) k;
          """
              .formatted(VersionedHandler.class.getName()));

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        V1 + ", 11",
        "t FOR SYSTEM_VERSION AS OF 7, 7",
        "t FOR SYSTEM_TIME AS OF '2020-01-01 00:00:00', 1",
        "%s.t.branch_b, 101"
      })
  void aSnapshotIsReadBesideTheCurrentRows(String snapshot, String sum) {
    String database = HIVE.session().execute("SELECT current_database()").lines().get(0);

    HIVE.assertThat(TWO_SUMS.formatted(snapshot.formatted(database)))
        .fires(REPAIR)
        .returnsRows(sum + "\t1011");
  }

  @ParameterizedTest
  @CsvSource({"propolis.mode, off", "propolis.mode, shadow", "propolis.rules.disabled, all"})
  void withoutTheRepairHiveReadsOneSnapshotForBoth(String key, String value) {
    HIVE.set(key, value);

    assertThat(HIVE.session().execute(TWO_SUMS.formatted(V1)).lines())
        .singleElement()
        .isIn("11\t11", "1011\t1011");
  }

  @Test
  void shadowModeReportsIt() {
    HIVE.set("propolis.mode", "shadow");

    assertThat(explain("CBO", TWO_SUMS.formatted(V1))).contains("would repair: " + REPAIR);
  }

  @Test
  void aRewrittenPlanKeepsThemApartEvenWithoutTheRepair() {
    HIVE.assertThat(NEW_ROWS).fires("ConvertSetOpToSemiJoin").returnsRows("1\t1000");
    HIVE.set("propolis.rules.disabled", REPAIR);
    HIVE.assertThat(NEW_ROWS).fires("ConvertSetOpToSemiJoin").skips(REPAIR).returnsRows("1\t1000");
  }

  @Test
  void equalJoinsWithDifferentSnapshotsAreNotShared() {
    String join = "(SELECT sum(x.v) s FROM plain p JOIN %s x ON p.k = x.k)";
    HIVE.set("hive.auto.convert.join", "false");

    HIVE.assertThat(
            "SELECT a.s, b.s FROM %s a, %s b".formatted(join.formatted(V1), join.formatted("t")))
        .returnsRows("11\t1011");
  }

  @Test
  void aSnapshotInASubqueryIsItsOwn() {
    HIVE.assertThat("SELECT v FROM t WHERE v NOT IN (SELECT v FROM " + V1 + ")")
        .fires(REPAIR)
        .returnsRows("1000");
  }

  @Test
  void sharedWorkKeepsThemApartWithoutCbo() {
    HIVE.set("hive.cbo.enable", "false");

    assertThat(HIVE.session().execute(TWO_SUMS.formatted(V1)).lines()).containsExactly("11\t1011");
  }

  @Test
  void oneSnapshotReadTwiceIsPlannedAndSharedAsOnStockHive() {
    String query = "SELECT (SELECT min(k) FROM %1$s), (SELECT max(v) FROM %1$s)".formatted(V1);
    HIVE.set("propolis.rules.disabled", "all").set("propolis.rules.enabled", "repair");

    assertThat(explain("CBO", query))
        .isEqualTo(
            HIVE.session().with(Map.of("propolis.mode", "off"), () -> explain("CBO", query)));
    assertThat(explain("", query)).contains("Please refer to the previous TableScan");
  }

  @Test
  void theyAreNoCommonSubexpression() {
    HIVE.set(
            "hive.optimize.cte.suggester.class",
            "org.apache.hadoop.hive.ql.optimizer.calcite.CommonTableExpressionIdentitySuggester")
        .set("hive.optimize.cte.materialize.threshold", "1");
    String sums = "SELECT k, sum(v) s FROM %s GROUP BY k";

    HIVE.assertThat(
            """
            SELECT a.s, b.s, c.s FROM (%1$s) a JOIN (%1$s) b ON a.k = b.k JOIN (%2$s) c ON a.k = c.k
            """
                .formatted(sums.formatted("t"), sums.formatted(V1)))
        .returnsRows("1001\t1001\t1", "10\t10\t10");
  }

  @Test
  void aViewOfTheCurrentRowsDoesNotAnswerForASnapshot() {
    String sums = "SELECT k, sum(v) s FROM %s GROUP BY k";
    HIVE.session()
        .execute(
            "CREATE MATERIALIZED VIEW sums STORED BY '"
                + VersionedHandler.class.getName()
                + "' AS "
                + sums.formatted("t"));
    try {
      assertThat(explain("CBO", sums.formatted("t x"))).contains("sums]]");
      HIVE.assertThat(sums.formatted(V1)).fires(REPAIR).returnsRows("1\t1", "2\t10");
    } finally {
      HIVE.session().execute("DROP MATERIALIZED VIEW sums");
    }
  }

  @Test
  void aForeignKeyRemovesOnlyAJoinOfCurrentRows() {
    String join = "SELECT c.p FROM %s c JOIN %s r ON c.p = r.id";
    String old = " FOR SYSTEM_VERSION AS OF 'v1'";

    assertThat(explain("CBO", join.formatted("child", "parent"))).doesNotContain("Join");
    HIVE.assertThat(join.formatted("child" + old, "parent")).fires(REPAIR).returnsRows("1");
    HIVE.assertThat(join.formatted("child", "parent" + old)).fires(REPAIR).returnsRows("1");
    // This rewrite has Hive's push-down run once more.
    HIVE.assertThat(
            join.formatted("child" + old, "parent")
                + " UNION ALL SELECT id FROM parent WHERE id + 1 < 0")
        .fires("UnwrapComparison")
        .returnsRows("1");
  }

  @Test
  void eachHasItsOwnColumnStatistics() {
    HIVE.set("hive.optimize.filter.stats.reduction", "true");
    HIVE.session()
        .execute(
            """
            ALTER TABLE t SET TBLPROPERTIES ('COLUMN_STATS_ACCURATE'=
              '{"BASIC_STATS":"true","COLUMN_STATS":{"k":"true","v":"true"}}')
            """);
    String large = "SELECT v FROM %s WHERE v > 500";
    String current = large.formatted("t a");
    String old = large.formatted(V1 + " b");

    // Whichever is asked for first would answer for both.
    for (String query : List.of(current + " UNION ALL " + old, old + " UNION ALL " + current)) {
      assertThat(explain("CBO", query)).contains("alias=[a]").doesNotContain("alias=[b]");
      HIVE.assertThat(query).returnsRows("1000");
    }
  }

  @Test
  void underMapReduceASnapshotGetsAJobOfItsOwn() {
    String sum = "SELECT sum(v) FROM (SELECT v FROM %s x UNION ALL SELECT v FROM %s y) u";
    HIVE.set("hive.execution.engine", "mr").set("hive.auto.convert.join", "false");

    HIVE.assertThat(sum.formatted("t", V1)).returnsRows("1022");
    HIVE.assertThat(sum.formatted(V1, V1)).returnsRows("22");
    HIVE.assertThat("SELECT sum(x.v), sum(y.v) FROM %s x JOIN t y ON x.k = y.k".formatted(V1))
        .returnsRows("12\t1011");
    HIVE.set("hive.cbo.enable", "false");
    assertThatThrownBy(() -> HIVE.session().execute(sum.formatted("t", V1)))
        .hasMessageContaining("ignores its snapshots");
    HIVE.assertThat("SELECT sum(v) FROM " + V1).returnsRows("11");
  }

  private static String explain(String kind, String query) {
    List<String> lines = HIVE.session().execute("EXPLAIN " + kind + " " + query).lines();
    return String.join("\n", lines);
  }
}
