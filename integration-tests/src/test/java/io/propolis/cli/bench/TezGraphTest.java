package io.propolis.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.bench.TezGraph.Scan;
import io.propolis.cli.measure.Mode;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Reads real plans, so that a change in Hive's JSON cannot make the plan checks pass blindly. */
class TezGraphTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE store_sales (item INT) PARTITIONED BY (d INT);
          ALTER TABLE store_sales ADD PARTITION (d = 1) PARTITION (d = 2);
          ALTER TABLE store_sales PARTITION (d = 1) UPDATE STATISTICS SET ('numRows' = '1000000000');
          ALTER TABLE store_sales PARTITION (d = 2) UPDATE STATISTICS SET ('numRows' = '1000000000');
          CREATE TABLE web_sales (item INT);
          ALTER TABLE web_sales UPDATE STATISTICS SET ('numRows' = '1000000000');
          CREATE TABLE inventory (item INT, d INT);
          ALTER TABLE inventory UPDATE STATISTICS SET ('numRows' = '10');
          """);

  private static List<Scan> scans(String sql) {
    return PhysicalPlan.of(Mode.OFF.applyTo(HIVE.session()), sql).factScans();
  }

  @Test
  void tellsShuffledFromBroadcastAndPrunedFromWhole() {
    assertThat(
            scans(
                """
                SELECT count(*) FROM store_sales s JOIN web_sales w ON s.item = w.item
                JOIN inventory i ON s.d = i.d WHERE i.item = 1
                """))
        .containsExactlyInAnyOrder(
            new Scan("store_sales", true, true),
            new Scan("web_sales", false, true),
            new Scan("inventory", false, false));
  }

  @Test
  void aggregatedRowsAreNoLongerTheTables() {
    HIVE.set("hive.auto.convert.join", "false");
    assertThat(
            scans(
                "SELECT * FROM web_sales JOIN (SELECT item, count(*) FROM store_sales GROUP BY item) g USING (item)"))
        .containsExactlyInAnyOrder(
            new Scan("web_sales", false, true), new Scan("store_sales", false, false));
  }

  @Test
  void listsThePartitionsThatStaticPruningLeaves() {
    assertThat(
            PhysicalPlan.partitions(
                HIVE.session(), "SELECT sum(item) FROM store_sales WHERE d > 1"))
        .singleElement()
        .asString()
        .endsWith("@store_sales@d=2");
  }
}
