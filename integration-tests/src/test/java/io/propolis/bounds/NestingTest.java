package io.propolis.bounds;

import static io.propolis.cli.bench.StretchedQueries.nest;
import static io.propolis.cli.bench.StretchedQueries.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A shape that is nested in itself, with every rule forced, and vectorized. All are shapes that
 * stock Hive compiles at this depth. It doubles by itself on a nested BETWEEN, IN or COALESCE of a
 * computed value, and on lateral views that run on Tez.
 */
class NestingTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE t (id INT, k INT, v INT, x DOUBLE, y DOUBLE, s STRING, c CHAR(6),
            small DECIMAL(10,2), large DECIMAL(24,6), yes BOOLEAN) PARTITIONED BY (p INT, site STRING) STORED AS ORC;
          INSERT INTO t SELECT 1, 1, 1, 1, 2, 'a', 'a', 1, 1, true, 1, CAST(NULL AS STRING);
          CREATE TABLE texts (k INT, s STRING, u STRING) STORED AS AVRO;
          CREATE TABLE b (id INT, k INT, v INT) STORED AS ORC;
          CREATE TABLE baskets (items ARRAY<STRING>);
          INSERT INTO baskets SELECT array('a');
          """);

  private static final int DEPTH = 30;

  /** A statement that misses its deadline goes on, and must not keep the server's compile lock. */
  @BeforeEach
  void compileBesideOthers() {
    HIVE.set("hive.driver.parallel.compilation", "true");
  }

  private static Explain plan(String sql) {
    return Deadlines.meet(() -> HIVE.session().explainCbo(sql));
  }

  private static String nested(int depth, String core, String pattern) {
    return nest(depth, core, i -> pattern.replace("#", String.valueOf(i)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          RepairNanComparison   | container | x | 1.01D * CASE WHEN y + # > %s THEN y ELSE x END
          RepairNanComparison   | container | x | abs(if(%s = y + #, y, x))
          RepairNanComparison   | llap      | x | 1.01D * CASE WHEN y + # > %s THEN y ELSE x END
          RepairNanComparison   | llap      | x | abs(if(%s = y + #, y, x))
          RepairVectorizedText  | container | s | if(%s LIKE 'a_#', s, upper(s))
          RepairVectorizedCall  | container | x | sqrt(round(%s + #))
          RepairVectorizedWidth | container | k | CAST(%s + #L AS INT)
          """)
  void aRepairChecksEachLevelOfAValue(String repair, String tasks, String core, String pattern) {
    HIVE.set("hive.vectorized.execution.enabled", "true");
    HIVE.set("hive.execution.mode", tasks);
    HIVE.set("propolis.explain", "rules");
    String value = nested(DEPTH, core, pattern);

    assertThat(plan("SELECT k, max(%s) FROM t GROUP BY k".formatted(value)).checksValues())
        .contains(repair);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          RepairDecimalScale   | t     | CAST(small AS DECIMAL(7,2))  | CAST(%s / CAST(k + # AS DECIMAL(3,0)) AS DECIMAL(7,2))
          RepairDecimalOperand | t     | CAST(large AS DECIMAL(10,2)) | if(k > #, %s, small)
          RepairCharPadding    | t     | c                            | upper(if(lower(%s) = CAST('a#' AS CHAR(6)), c, upper(c)))
          RepairDroppedNotNull | t     | yes                          | (v IS NOT NULL AND v > # AND (%s) = yes)
          RepairStringOrder    | texts | s                            | greatest(array(%s)[0], u)
          """)
  void aRepairActsAtEachLevelOfAValue(String repair, String table, String core, String pattern) {
    HIVE.set("hive.vectorized.execution.enabled", String.valueOf(table.equals("t")));
    String value = nested(DEPTH, core, pattern);

    assertThat(plan("SELECT k, max(%s) FROM %s GROUP BY k".formatted(value, table)).repaired())
        .contains(repair);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          RepairNullPartition     | (p = 1)        | ((%s OR p = #) IS NOT TRUE)
          RepairNegatedPruning    | (p = 1)        | ((%s AND k = #) IS NOT TRUE)
          RepairNullTextPartition | (site IS NULL) | (site IS NULL AND (k > # OR %s))
          """)
  void aRepairActsAtEachLevelOfACondition(String repair, String core, String pattern) {
    assertThat(plan("SELECT id FROM t WHERE " + nested(DEPTH, core, pattern)).repaired())
        .contains(repair);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CASE WHEN k > # THEN %s + 1 ELSE v END",
        "CASE WHEN %s > # THEN k ELSE v END",
        "coalesce(k + #, %s + 1)",
        "nullif(%s, k + #)",
        "if(v NOT BETWEEN k AND id + #, %s, v)",
        "if(k IN (#, 100, 200), %s, v)",
        "CAST(CAST(%s + # AS BIGINT) AS INT)",
        "length(get_json_object(concat(s, %s), '$.a#'))"
      })
  void rulesLeaveANestedValueAsLargeAsItIs(String pattern) {
    String value = nested(DEPTH, "v", pattern);
    String sql =
        "SELECT j, sum(%1$s) FROM (SELECT * FROM t WHERE %1$s > 1) t LEFT JOIN (SELECT k j, v w FROM b) b ON id = w GROUP BY j"
            .formatted(value);

    assertThat(plan(sql).plan().length()).isLessThan(20 * sql.length());
  }

  /** Hive inlines each projection as it pushes the filter down, and is slow on a deeper stack. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v   | if(v NOT BETWEEN k AND id + #, k, id)    | v > 1
          yes | CAST(yes AS INT) BETWEEN k AND id + #    | yes
          """)
  void stackedRangeTestsGrowNoMoreThanOnStockHive(String column, String value, String condition) {
    String rows = nested(10, "t", "(SELECT id, k, " + value + " " + column + " FROM %s t)");

    String sql = "SELECT id FROM " + rows + " t WHERE " + condition;

    Explain explain = plan(sql);
    HIVE.set("propolis.mode", "off");

    assertThat(explain.repaired()).contains("RepairNullBound");
    assertThat(explain.plan().length()).isLessThan(2 * plan(sql).plan().length());
  }

  /** A pass that outgrew its limit would fail the statement here, under {@code strict}. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SplitFullJoin               | SELECT coalesce(a.id, b.id) id, b.k, a.v FROM %s a FULL JOIN b ON a.k = b.k
          SplitDisjunctiveJoin        | SELECT a.id, b.k, a.v FROM %s a LEFT JOIN b ON a.k = b.k OR a.v = b.v
          BypassNullJoinKeys          | SELECT a.id, b.k, a.v FROM %s a LEFT JOIN b ON a.k = b.k
          BinRangeJoin                | SELECT a.id, b.k, b.v FROM %s a JOIN b ON b.v BETWEEN a.v AND a.v + 10
          ReplaceWholeWindowWithJoin  | SELECT id, k, sum(v) OVER (PARTITION BY k) v FROM %s a
          FilterTopRowsByExtremum     | SELECT id, k, v FROM (SELECT *, rank() OVER (PARTITION BY k ORDER BY v) r FROM %s a) t WHERE r = 1
          SplitGroupingSets           | SELECT id, k, sum(v) v FROM %s a GROUP BY ROLLUP (id, k)
          CopyFilteringJoinAsSemiJoin | SELECT id, k, max(v) v FROM %s a WHERE k IN (SELECT k FROM b WHERE id > #) GROUP BY id, k
          """)
  void aRuleThatCopiesItsInputStopsInAStack(String rule, String query) {
    int depth = 12;
    HIVE.set("propolis.rules.disabled", "all").set("propolis.rules.enabled", rule);

    Explain explain = plan("SELECT * FROM " + nested(depth, "b", "(" + query + ")") + " z");

    assertThat(explain.fired()).contains(rule);
    assertThat(explain.plan().lines().filter(line -> line.contains("HiveTableScan")))
        .hasSizeLessThan(10 * depth);
  }

  /** The column stands for a billion nodes, which a rule must neither build nor have Hive build. */
  @ParameterizedTest
  @ValueSource(strings = {"sum(v) FROM %s t", "k, v, count(*) FROM %s t GROUP BY ROLLUP (k, v)"})
  void noRewriteInlinesDoublingProjections(String query) {
    // This rule of Hive's own would inline them.
    HIVE.set("hive.cardinality.preserving.join.optimization.factor", "0");
    HIVE.set("propolis.rules.disabled", "operator");
    String rows = nested(DEPTH, "b", "(SELECT k, v + v v FROM %s t)");

    assertThat(plan("SELECT " + query.formatted(rows)).fired()).isEmpty();
  }

  private static String lateralViews(int count, String array) {
    return "SELECT e0, e%d FROM baskets %s"
        .formatted(
            count - 1,
            repeat(count, i -> "LATERAL VIEW explode(%s) v%d AS e%2$d".formatted(array, i), " "));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void manyLateralViewsRun(boolean forced) {
    HIVE.set("propolis.force", String.valueOf(forced));

    List<String> rows =
        Deadlines.meet(() -> HIVE.session().execute(lateralViews(50, "items")).lines());

    assertThat(rows).containsExactly("a\ta");
  }

  @Test
  void noRewriteTakesManyLateralViewsToTez() {
    Explain explain = plan(lateralViews(50, "array('a', 'b')"));

    assertThat(explain.fired()).isEmpty();
  }
}
