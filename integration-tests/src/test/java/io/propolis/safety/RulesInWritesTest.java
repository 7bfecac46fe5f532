package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.Thorough;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of nightly loads under an INSERT, and over an input that differs at each reading. */
@Thorough
class RulesInWritesTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE b (k INT, v INT) STORED AS ORC;
          INSERT INTO b VALUES (1, 10), (1, NULL), (2, 30), (NULL, 40), (7, 70);
          CREATE TABLE t (k INT, v INT, c CHAR(2)) PARTITIONED BY (dt STRING) STORED AS ORC;
          INSERT INTO t PARTITION (dt) VALUES (1, 10, 'a', '2026-01-01'), (1, 10, 'a', '2026-01-01'),
            (1, 20, 'b', '2026-01-02'), (2, NULL, NULL, '2026-01-02'), (NULL, 40, 'a', '2026-01-03');
          CREATE TABLE written (x STRING, y STRING) PARTITIONED BY (dt STRING) STORED AS ORC;
          """);

  private static final String WRITE = "INSERT OVERWRITE TABLE written PARTITION (dt = 'd') ";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ComputeAfterJoin | SELECT t.v * 1.5, b.v FROM @ t JOIN b ON t.k = b.k
          ComputeExpressionOnce | SELECT split(c, 'x')[0], split(c, 'x')[1] FROM @ t
          DeduplicateJoinInputs | SELECT t.v, count(DISTINCT b.v) FROM @ t LEFT JOIN b ON t.k = b.k GROUP BY t.v
          ExpandTupleList | SELECT k, v FROM @ t WHERE (c = 'a' AND k = 1) OR (c = 'b' AND k = 2)
          JoinPartitionValuesFirst | SELECT t.v, b.v FROM @ t JOIN b ON datediff(t.dt, '2026-01-01') <= b.k
          MergeConditionalDistincts | SELECT count(DISTINCT if(v > 10, k, NULL)), count(DISTINCT k) FROM @ t
          MergeFullJoins | SELECT s, n FROM (SELECT k, sum(v) s FROM @ t GROUP BY k) x FULL JOIN (SELECT k, count(*) n FROM b GROUP BY k) y ON x.k = y.k
          ReplaceJoinToExtremumWithRank | SELECT t.k, t.v FROM @ t JOIN (SELECT k, max(v) m FROM @ u GROUP BY k) x ON t.k = x.k AND t.v = x.m
          SplitDistinctOverGroupingSets | SELECT k, count(DISTINCT v) FROM @ t GROUP BY ROLLUP (k)
          SplitFullJoin | SELECT t.v, b.v FROM @ t FULL JOIN b ON t.k = b.k
          SplitGroupingSets | SELECT max(k), sum(n) FROM (SELECT k, count(*) n FROM @ t GROUP BY ROLLUP (k, v)) g
          UnrollExplode | SELECT e, sum(v) FROM @ t LATERAL VIEW explode(array(1, k)) x AS e GROUP BY e
          """)
  void writesStockRowsAndReadsNothingRandomTwice(String rule, String template) {
    HIVE.set("propolis.rules.disabled", "all")
        .set("propolis.rules.enabled", rule)
        .set("hive.stats.autogather", "false");
    String query = template.replace("@", "t");
    assertThat(HIVE.session().explainCbo(WRITE + query).acted()).contains(rule);
    HIVE.session().execute(WRITE + query);
    assertThat(HIVE.session().execute("SELECT x, y FROM written").lines())
        .containsExactlyInAnyOrderElementsOf(
            onStockHive(() -> HIVE.session().execute(query).lines()));

    String random = WRITE + template.replace("@", "(SELECT * FROM t WHERE rand(7) < 0.5)");
    assertThat(randomCalls(random)).isPositive().isEqualTo(onStockHive(() -> randomCalls(random)));
  }

  private static <T> T onStockHive(Supplier<T> work) {
    return HIVE.session().with(Map.of("propolis.mode", "off"), work);
  }

  private static long randomCalls(String statement) {
    return HIVE.session().execute("EXPLAIN CBO " + statement).lines().stream()
        .filter(line -> line.contains("rand(7)"))
        .count();
  }
}
