package io.propolis.bounds;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.script.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultMetaStoreFilterHookImpl;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionSpec;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a table of 5,000 partitions, rules make the metastore list only what stock Hive does. */
@SuppressWarnings("NullAway.Init") // JUnit opens the session.
class PartitionListingTest {
  private static final int PARTITIONS = 5_000;

  /** Derby overflows its stack on a much longer INSERT. */
  private static final int BATCH = 50;

  private static final String DATABASE = "partition_listing";

  /** How many partitions, or names of partitions, each answer of the metastore held. */
  private static final List<Integer> ANSWERS = new ArrayList<>();

  private static EmbeddedSession hive;

  /** The metastore's client shows every list to this hook. */
  public static final class Counter extends DefaultMetaStoreFilterHookImpl {
    public Counter(Configuration conf) {
      super(conf);
    }

    @Override
    public List<Partition> filterPartitions(List<Partition> partitions) {
      ANSWERS.add(partitions.size());
      return partitions;
    }

    @Override
    public List<PartitionSpec> filterPartitionSpecs(List<PartitionSpec> specs) {
      ANSWERS.add(specs.stream().mapToInt(Counter::size).sum());
      return specs;
    }

    @Override
    public List<String> filterPartitionNames(
        String catalog, String database, String table, List<String> names) {
      ANSWERS.add(names.size());
      return names;
    }

    private static int size(PartitionSpec spec) {
      return spec.isSetPartitionList()
          ? spec.getPartitionList().getPartitionsSize()
          : spec.getSharedSDPartitionSpec().getPartitionsSize();
    }
  }

  @BeforeAll
  static void create() throws Exception {
    hive =
        EmbeddedHive.get()
            .openLeanSession(
                Map.of(
                    "propolis.strict", "true",
                    "propolis.rules.enabled", "Survey"));
    Script.parse(
            "setup",
            """
            CREATE DATABASE partition_listing;
            USE partition_listing;
            CREATE TABLE days (p INT, k INT);
            CREATE TABLE big (k INT, v INT) PARTITIONED BY (p INT);
            CREATE TABLE sales (k INT) PARTITIONED BY (p INT);
            ALTER TABLE sales ADD PARTITION (p = 1);
            ALTER TABLE sales PARTITION (p = 1) UPDATE STATISTICS SET ('numRows' = '1000000');
            ALTER TABLE sales PARTITION (p = 1) UPDATE STATISTICS FOR COLUMN k
              SET ('numDVs' = '90000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '90000');
            INSERT INTO days VALUES (1, 1), (2, 2);
            """)
        .execute(hive);
    IMetaStoreClient client = Hive.get().getMSC();
    Table table = client.getTable(DATABASE, "big");
    List<Partition> partitions = new ArrayList<>();
    for (int p = 0; p < PARTITIONS; p++) {
      Map<String, String> counts =
          new HashMap<>(Map.of("numRows", "1000", "rawDataSize", "8000", "totalSize", "8000"));
      counts.put("DO_NOT_UPDATE_STATS", "true");
      partitions.add(
          new Partition(
              Arrays.asList("" + p), DATABASE, "big", 0, 0, table.getSd().deepCopy(), counts));
    }
    for (int from = 0; from < PARTITIONS; from += BATCH) {
      client.add_partitions(new ArrayList<>(partitions.subList(from, from + BATCH)));
    }
  }

  /** Dropping the partitions would take longer than the tests; the warehouse goes with the JVM. */
  @AfterAll
  static void close() {
    hive.close();
  }

  private static List<Integer> listings(String mode, String sql) {
    hive.set("propolis.mode", mode);
    ANSWERS.clear();
    // A session starts with a hook of its own, and a client keeps the one that it was opened with.
    Hive.closeCurrent();
    hive.with(Map.of("metastore.filter.hook", Counter.class.getName()), () -> hive.explainCbo(sql));
    Hive.closeCurrent();
    return List.copyOf(ANSWERS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT v FROM big, days d, days e WHERE big.p = 7 AND CAST(big.k AS BIGINT) = 2"
            + " AND big.v = d.k AND big.v = e.p",
        "SELECT k FROM big WHERE p = 7 INTERSECT SELECT k FROM days",
        "SELECT k FROM (SELECT * FROM big WHERE p > 0) t WHERE p = 7 EXCEPT SELECT k FROM days",
        "SELECT * FROM (SELECT p FROM big INTERSECT SELECT p FROM days) t WHERE p < 3",
        "SELECT big.k FROM big JOIN days d ON big.p = d.p WHERE d.p = 7 EXCEPT SELECT k FROM days",
        "SELECT k FROM big WHERE p = k AND k = 7 INTERSECT SELECT k FROM days",
        "SELECT k FROM days d WHERE EXISTS (SELECT 1 FROM big WHERE big.k = d.k AND big.p = 7)",
        "SELECT k FROM big INTERSECT SELECT k FROM days"
      })
  void listsExactlyWhatStockHiveLists(String sql) {
    List<Integer> stock = listings("off", sql);

    assertThat(stock).isNotEmpty();
    assertThat(listings("shadow", sql)).containsExactlyInAnyOrderElementsOf(stock);
    assertThat(listings("on", sql)).containsExactlyInAnyOrderElementsOf(stock);
  }

  /** Hive caches a list by the filter's text, so a filter that is spelled anew has its own. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT k, count(*) FROM big WHERE p BETWEEN 5 AND 9 GROUP BY ROLLUP (k)",
        "SELECT * FROM (SELECT sum(v) FROM big WHERE p = 1) x, (SELECT max(v) FROM big WHERE p = 2) y"
      })
  void respelledFilterListsNoOtherPartitions(String sql) {
    List<Integer> stock = listings("off", sql);
    int read = stock.stream().mapToInt(count -> count).sum();

    assertThat(read).isBetween(1, 5);
    for (String mode : List.of("shadow", "on")) {
      assertThat(listings(mode, sql))
          .hasSizeLessThanOrEqualTo(2 * stock.size())
          .allMatch(count -> count <= read);
    }
  }

  /** The shape of TPC-DS 38 and 87. */
  @Test
  void setOperationStillHasEstimatesWhereOnlyAJoinPrunes() {
    String sql =
        "SELECT s.k FROM sales s, days d WHERE s.p = d.p AND d.k > 0 INTERSECT SELECT k FROM days";
    List<Integer> stock = listings("off", sql);

    assertThat(listings("shadow", sql)).isEqualTo(stock);
    Explain explain = hive.explainCbo(sql);
    assertThat(explain.wouldAct()).contains("ConvertSetOpToSemiJoin");
  }
}
