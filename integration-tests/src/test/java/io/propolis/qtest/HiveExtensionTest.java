package io.propolis.qtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.junit.HiveExtension;
import io.propolis.sandbox.junit.QueryAssert;
import io.propolis.sandbox.rows.Row;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each assertion of the JUnit extension, holding and failing; and the session below it. */
class HiveExtensionTest {
  private static final String RULE = "PushSemiJoinBelowAggregate";
  private static final String GROUPS = "SELECT * FROM (SELECT k, sum(v) s FROM t GROUP BY k) g";

  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE t (k INT, v INT) STORED AS ORC;
          INSERT INTO t VALUES (1, 2), (2, 3), (2, 4);
          """);

  @Test
  void aRuleThatFires() {
    QueryAssert query = HIVE.assertThat(GROUPS + " WHERE k IN (SELECT v FROM t)");

    query.fires(RULE).returnsSameRows().returnsRows("2\t7");
    assertThatThrownBy(() -> query.skips(RULE))
        .hasMessageContainingAll(RULE + " fired", "HiveSemiJoin");
    assertThatThrownBy(() -> query.returnsRows("2\t8")).isInstanceOf(AssertionError.class);
  }

  @Test
  void aRuleThatDeclines() {
    QueryAssert query = HIVE.assertThat(GROUPS + " WHERE s IN (SELECT v FROM t)");

    query.skips(RULE).declines(RULE, "aggregated value");
    assertThatThrownBy(() -> query.fires(RULE)).hasMessageContaining("did not fire");
    assertThatThrownBy(() -> query.declines(RULE, "another reason"))
        .hasMessageContaining("did not decline");
  }

  @Test
  void aPlan() {
    QueryAssert query = HIVE.assertThat("SELECT k FROM t");

    query.hasPlan(
        """
        HiveProject(k=[$0])
          HiveTableScan(table=[[default, t]], table:alias=[t])
        """);
    assertThatThrownBy(() -> query.hasPlan("HiveValues")).isInstanceOf(AssertionError.class);
  }

  @Test
  void rowsTellNullFromItsNameAndATabFromASeparator() {
    assertThat(HIVE.session().execute("SELECT NULL, 'NULL', 'a\\tb'").rows())
        .singleElement()
        .extracting(Row::values)
        .isEqualTo(Arrays.asList(null, "NULL", "a\tb"));
  }

  @Test
  void countersAreThoseOfTheLastStatement() {
    HIVE.session().execute("SELECT k, sum(v) FROM t GROUP BY k");
    assertThat(HIVE.session().counters()).containsEntry("RECORDS_IN_Map_1", 3L);

    HIVE.session().execute("SHOW TABLES");
    assertThat(HIVE.session().counters()).isEmpty();
  }

  @Test
  void anAcidTableReturnsItsRows() {
    EmbeddedHive.TRANSACTIONAL.forEach(HIVE::set);
    HIVE.session().execute("CREATE TRANSACTIONAL TABLE acid STORED AS ORC AS SELECT 1 AS k");

    HIVE.assertThat("SELECT k FROM acid").returnsRows("1");
  }
}
