package io.propolis.tpcds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.propolis.Thorough;
import io.propolis.cli.tpcds.Queries;
import io.propolis.cli.tpcds.Tpcds;
import io.propolis.cli.tpcds.Variant;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans all 103 TPC-DS queries on empty tables that have the statistics of scale 1. */
@Thorough
class TpcdsPlansTest {
  private static EmbeddedSession open(Map<String, String> settings) {
    EmbeddedSession session = EmbeddedHive.get().openSession(settings);
    Tpcds.use(session, Variant.EMPTY_SCALE_1, new PrintWriter(Writer.nullWriter()));
    return session;
  }

  @Test
  void withNoRuleFiringEveryPlanIsThatOfHiveWithoutTheJar(@TempDir Path stock) throws Exception {
    Process hiveAlone = StockPlans.start(stock);
    Map<String, String> plans = new LinkedHashMap<>();
    try (EmbeddedSession session = open(Map.of("propolis.rules.disabled", "all"))) {
      Queries.all().forEach((name, sql) -> plans.put(name, session.explainCbo(sql).text()));
      session.set("propolis.explain", "phases");
      assertThat(session.explainCbo(Queries.all().get("q3")).text())
          .as("the hooks were in place")
          .contains("PROPOLIS:", "column-pruning");
      assertThat(hiveAlone.waitFor(10, TimeUnit.MINUTES)).isTrue();
    } finally {
      hiveAlone.destroy();
    }
    assertThat(hiveAlone.exitValue()).as(Files.readString(stock.resolve("log"))).isZero();
    assertThat(plans).hasSize(103);
    for (Map.Entry<String, String> plan : plans.entrySet()) {
      assertThat(plan.getValue())
          .as(plan.getKey())
          .contains("HiveTableScan")
          .isEqualTo(Files.readString(stock.resolve(plan.getKey())));
    }
  }

  @Test
  void withEveryRuleForcedEveryQueryCompiles() {
    Set<String> fired = new HashSet<>();
    try (EmbeddedSession session =
        open(Map.of("propolis.force", "true", "propolis.strict", "true"))) {
      assertSoftly(
          softly ->
              Queries.all()
                  .forEach(
                      (name, sql) ->
                          softly
                              .assertThatCode(() -> fired.addAll(compile(session, sql).fired()))
                              .as(name)
                              .doesNotThrowAnyException()));
    }
    assertThat(fired).isNotEmpty();
  }

  private static Explain compile(EmbeddedSession session, String sql) {
    Explain explain = session.explainCbo(sql);
    assertThat(explain.warnings()).isEmpty();
    return explain;
  }
}
