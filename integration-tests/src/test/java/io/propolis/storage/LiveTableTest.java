package io.propolis.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.junit.HiveExtension;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table without snapshots may differ between two reads, so no rule adds a read of it. */
class LiveTableTest {
  private static final String OR_JOIN =
      "SELECT x.k, x.v FROM %s x LEFT JOIN t ON x.k = t.k OR x.v = t.v";

  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          SET hive.stats.autogather=false;
          CREATE EXTERNAL TABLE live (k INT, v INT) STORED BY '%s';
          CREATE EXTERNAL TABLE pinned (k INT, v INT) STORED BY '%s'
            TBLPROPERTIES ('rows.current'='1,1');
          CREATE TABLE t STORED AS ORC AS SELECT 2 k, 9 v;
          """
              .formatted(LiveHandler.class.getName(), VersionedHandler.class.getName()));

  @ParameterizedTest
  @ValueSource(
      strings = {
        OR_JOIN,
        "SELECT t.k FROM t JOIN %s x ON x.k = t.k OR x.v = t.v",
        "SELECT x.k, t.v FROM %s x LEFT JOIN t ON x.k = t.k",
        "SELECT k, v, sum(v) OVER (PARTITION BY k) FROM %s",
        "SELECT * FROM (SELECT k, v, rank() OVER (PARTITION BY k ORDER BY v) r FROM %s) w WHERE r = 1",
        "SELECT * FROM (SELECT k, sum(v) s FROM t GROUP BY k) g JOIN %s x ON g.k = x.k WHERE x.v = 1",
        """
        SELECT * FROM (SELECT k, sum(v) s FROM t GROUP BY k UNION ALL SELECT v, count(*) FROM t GROUP BY v) u
        WHERE k IN (SELECT k FROM %s)
        """
      })
  void aRewriteThatCopiesATableWithSnapshotsDoesNotCopyALiveOne(String query) {
    assertThat(addedScans(query, "pinned")).isPositive();
    assertThat(addedScans(query, "live")).isZero();
  }

  /** Shared work would hide a second scan. */
  @Test
  void theRowsAreThoseOfOneRead() {
    HIVE.set("hive.optimize.shared.work", "false");
    LiveHandler.READS.set(0);

    HIVE.assertThat(OR_JOIN.formatted("live")).returnsRows("1\t1", "2\t1");

    assertThat(LiveHandler.READS).hasValue(1);
  }

  private static int addedScans(String query, String table) {
    return scans(query, table, "on") - scans(query, table, "off");
  }

  private static int scans(String query, String table, String mode) {
    String plan =
        HIVE.session()
            .with(
                Map.of("propolis.mode", mode),
                () -> HIVE.session().explainCbo(query.formatted(table)).plan());
    return StringUtils.countMatches(plan, table + "]]");
  }
}
