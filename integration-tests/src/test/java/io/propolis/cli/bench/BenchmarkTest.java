package io.propolis.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.cli.measure.Rounds;
import io.propolis.cli.tpcds.ScaleFactor;
import io.propolis.sandbox.junit.HiveExtension;
import io.propolis.sandbox.script.Script;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BenchmarkTest {
  private static final String QUERY =
      "SELECT * FROM (SELECT k, sum(v) FROM t GROUP BY k) g WHERE k IN (SELECT v FROM t);\n";

  private static final Set<Contender> HIVES = EnumSet.complementOf(EnumSet.of(Contender.SPARK));

  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          "CREATE TABLE t STORED AS ORC AS SELECT stack(3, 1, 2, 2, 3, 2, 4) AS (k, v)");

  private static Result run(String shape, Benchmark.Unchanged unchanged) {
    Rounds rounds = new Rounds();
    rounds.setWarmUps(0);
    rounds.setRuns(1);
    Workload workload = Workload.ofShape("shape", "group", Script.parse("shape", shape));
    Spark unused = new Spark(Map.of(), new PrintWriter(Writer.nullWriter()));
    return new Benchmark(HIVE.session(), unused, workload, ScaleFactor.ONE)
        .run(HIVES, rounds, unchanged);
  }

  @Test
  void measuresEveryContenderAndCatchesAWrongReference() {
    Result result = run(QUERY + "-- reference\nSELECT 2, 8", Benchmark.Unchanged.SKIP);
    assertThat(result.rules()).contains("PushSemiJoinBelowAggregate");
    assertThat(result.costs()).containsOnlyKeys(HIVES);
    assertThat(result.costs().get(Contender.STOCK))
        .matches(cost -> cost.rowsRead() >= 3 && cost.partitionsRead() >= 1, "reads the table")
        .matches(
            cost -> cost.cpuSeconds() > 0 && cost.shuffledBytes() > 0, "computes and shuffles");
    assertThat(result.problems())
        .singleElement()
        .asString()
        .startsWith("rows of reference differ from stock");
  }

  @Test
  void rowsThatARepairChangesAreNoProblem() {
    Result result =
        run("SELECT k, count(*) FROM t WHERE k = 2 GROUP BY ROLLUP (k)", Benchmark.Unchanged.SKIP);
    assertThat(result.agreement()).isEqualTo(Result.Agreement.REPAIRED);
    assertThat(result.problems()).isEmpty();
  }

  @Test
  void aRewriteMayGiveTheRowsOfARepairThatItMakesNeedless() {
    Result result =
        run(
            """
            -- setup
            SET propolis.force=true;
            SET propolis.rules.disabled=operator;
            CREATE TABLE lists STORED AS PARQUET AS SELECT array(1, CAST(NULL AS INT)) list;
            -- query
            SELECT k FROM t JOIN lists ON array_contains(list, k - 1)
            """,
            Benchmark.Unchanged.SKIP);
    assertThat(result.rules()).containsExactly("ExplodeArrayContainsJoin");
    assertThat(result.agreement()).isEqualTo(Result.Agreement.REPAIRED);
  }

  @Test
  void anUnchangedPlanIsSkippedOrRunOnce() {
    assertThat(run("SELECT * FROM t", Benchmark.Unchanged.SKIP).costs()).isEmpty();
    assertThat(run("SELECT * FROM t", Benchmark.Unchanged.ONCE).costs())
        .containsOnlyKeys(Contender.STOCK, Contender.PLUGIN);
  }

  @Test
  void aFailureBecomesAProblem() {
    assertThat(
            run("-- setup\nUSE nowhere;\n-- query\n" + QUERY, Benchmark.Unchanged.TIME).problems())
        .singleElement()
        .asString()
        .startsWith("set-up failed: shape:2");
  }
}
