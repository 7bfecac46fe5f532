package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedSession;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tez really gives a hot partition to several reducers, and the rows stay stock Hive's. */
class SkewTest extends Sales {
  private static final int REDUCERS = 4;

  /** Four maps read the visits, one the sales, and one reducer adds up. */
  private static final int OTHER_TASKS = 6;

  @BeforeEach
  void load() {
    hive.set("mapreduce.job.reduces", Integer.toString(REDUCERS));
    hive.execute(
        "CREATE TEMPORARY TABLE visits STORED AS ORC AS SELECT i, if(i % 10 > 0, 1, if(i % 20 = 0, NULL, i)) k"
            + " FROM (SELECT posexplode(split(space(3999), ' ')) AS (i, s)) t DISTRIBUTE BY i");
    only("operator");
    hive.set("hive.auto.convert.join", "false");
    hive.set("hive.exec.reducers.bytes.per.reducer", "1000");
    hive.set("tez.grouping.split-count", "4");
  }

  private long reducersOf(String join) {
    String query = "SELECT count(*), sum(i) FROM " + join;
    List<String> stock =
        ((EmbeddedSession) hive).with(Map.of("propolis.mode", "off"), () -> rows(query));
    hive.set("propolis.strict", "true");
    assertThat(rows(query)).isEqualTo(stock);
    return ((EmbeddedSession) hive).counters().get("NUM_SUCCEEDED_TASKS") - OTHER_TASKS;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "visits v JOIN sales s ON v.k = s.k",
        "sales s RIGHT JOIN visits v ON v.k = s.k AND v.i > s.v",
        "sales s LEFT JOIN visits v ON v.k = s.k AND v.i < s.v",
        "visits v FULL JOIN sales s ON v.k = s.k AND v.i < s.v",
        "visits v WHERE k IN (SELECT k FROM sales)",
        "visits w WHERE NOT EXISTS (SELECT 1 FROM sales s WHERE s.k = w.k + 1)"
      })
  void aHotKeyGetsMoreReducers(String join) {
    assertThat(reducersOf(join)).isGreaterThan(REDUCERS).isLessThanOrEqualTo(2 * REDUCERS + 1);
  }

  @Test
  void evenKeysGetNoMore() {
    assertThat(reducersOf("visits v JOIN sales s ON v.i = s.v")).isEqualTo(REDUCERS);
  }

  @Test
  void automaticParallelismStillMergesSmallPartitions() {
    hive.set("mapreduce.job.reduces", "-1");
    hive.set("hive.tez.auto.reducer.parallelism", "true");
    hive.set("hive.exec.reducers.bytes.per.reducer", "10000000");
    hive.set("hive.exec.reducers.max", "16");
    hive.execute("ALTER TABLE visits UPDATE STATISTICS SET ('numRows' = '100000000')");
    assertThat(reducersOf("visits v JOIN sales s ON v.i = s.v")).isBetween(4L, 8L);
  }
}
