package io.propolis.safety;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.Thorough;
import io.propolis.engine.catalog.Entry;
import io.propolis.entries.TestFiles;
import io.propolis.entries.TestFiles.Trigger;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.junit.HiveExtension;
import io.propolis.sandbox.rows.Column;
import io.propolis.sandbox.script.Script;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The rewrites under an INSERT, and over an input that differs at each reading. */
@Thorough
class RulesInWritesTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE b (id INT, k INT, v INT) STORED AS ORC;
          INSERT INTO b VALUES (1, 1, 10), (2, 1, NULL), (3, 2, 30), (4, NULL, 40), (7, 7, 70);
          CREATE TABLE t (k INT, v INT, c CHAR(2)) PARTITIONED BY (dt STRING) STORED AS ORC;
          INSERT INTO t PARTITION (dt) VALUES (1, 10, 'a', '2026-01-01'), (1, 10, 'a', '2026-01-01'),
            (1, 20, 'b', '2026-01-02'), (2, NULL, NULL, '2026-01-02'), (NULL, 40, 'a', '2026-01-03');
          CREATE TABLE a (id INT, k INT, v INT) STORED AS ORC;
          INSERT INTO a VALUES (1, 1, 10), (2, 1, 20), (3, 2, NULL), (4, NULL, 40), (5, 3, 50);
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
          JoinPartitionValuesFirst | SELECT t.v, b.v FROM @ t JOIN b ON datediff(t.dt, '2026-01-01') <= b.k
          MergeConditionalDistincts | SELECT count(DISTINCT if(v > 10, k, NULL)), count(DISTINCT k) FROM @ t
          MergeFullJoins | SELECT s, n FROM (SELECT k, sum(v) s FROM @ t GROUP BY k) x FULL JOIN (SELECT k, count(*) n FROM b GROUP BY k) y ON x.k = y.k
          ReplaceJoinToExtremumWithRank | SELECT t.k, t.v FROM @ t JOIN (SELECT k, max(v) m FROM @ u GROUP BY k) x ON t.k = x.k AND t.v = x.m
          SplitDistinctOverGroupingSets | SELECT k, count(DISTINCT v) FROM @ t GROUP BY ROLLUP (k)
          SplitFullJoin | SELECT t.v, b.v FROM @ t FULL JOIN b ON t.k = b.k
          SplitGroupingSets | SELECT max(k), sum(n) FROM (SELECT k, count(*) n FROM @ t GROUP BY ROLLUP (k, v)) g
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

  /** Takes each rewrite's query from its plan file. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("triggers")
  void soDoesTheRuleOfAPlanFile(String rule, Trigger trigger) {
    EmbeddedSession hive = HIVE.session();
    new Script(trigger.settings()).execute(hive);
    hive.set("hive.stats.autogather", "false");
    List<Column> columns = hive.resultColumns(trigger.query());
    hive.execute(
        IntStream.range(0, columns.size())
            .mapToObj(i -> "c" + i + " " + columns.get(i).type())
            .collect(joining(", ", "CREATE TABLE " + rule + " (", ") STORED AS ORC")));
    String write = "INSERT OVERWRITE TABLE " + rule + " " + trigger.query();

    assertThat(hive.explainCbo(write).acted()).contains(rule);
    hive.execute(write);
    assertThat(hive.execute("SELECT * FROM " + rule).lines())
        .containsExactlyInAnyOrderElementsOf(
            onStockHive(() -> hive.execute(trigger.query()).lines()));

    String random = "WITH a AS (SELECT k id, k, v FROM t WHERE rand(7) < 0.5) " + write;
    assertThat(randomCalls(random)).isPositive().isEqualTo(onStockHive(() -> randomCalls(random)));
  }

  static Stream<Arguments> triggers() {
    return TestFiles.bundled().stream()
        .filter(entry -> entry.role() == Entry.Role.REWRITE)
        .map(Entry::name)
        .flatMap(rule -> TestFiles.trigger(rule).map(it -> Arguments.of(rule, it)).stream());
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
