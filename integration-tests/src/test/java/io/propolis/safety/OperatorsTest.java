package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedSession;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How our operators get to their tasks, and what Hive shows of them. */
public class OperatorsTest extends Sales {
  private static final String GROUPING = "SELECT k, count(*) FROM sales GROUP BY k";
  private static final List<String> GROUPS = List.of("1\t2", "2\t1", "3\t1", "NULL\t1");

  /** The jars of each run. */
  private static final List<String> SHIPPED = new ArrayList<>();

  /** Notes a run's jars, and deletes ours if the session asks for that. */
  public static class Watch implements ExecuteWithHookContext {
    @Override
    public void run(HookContext context) throws IOException {
      String jars = context.getConf().get("tmpjars", "");
      SHIPPED.add(jars);
      if (!jars.isEmpty() && context.getConf().getBoolean("test.lose.jar", false)) {
        Files.delete(pathOf(jars));
      }
    }
  }

  private static Path pathOf(String jar) {
    return Path.of(URI.create(jar.replace(" ", "%20")));
  }

  @BeforeEach
  void watch() {
    only("operator");
    hive.set("hive.exec.pre.hooks", Watch.class.getName());
    SHIPPED.clear();
  }

  @Test
  void onlyAPlanThatUsesThemShipsThem() throws IOException {
    assertThat(rows(GROUPING)).isEqualTo(GROUPS);
    hive.set("propolis.rules.disabled", "DecodeOrcInBatches");
    rows("SELECT sum(k + 1) FROM sales");

    assertThat(SHIPPED).hasSize(2).endsWith("");
    assertThat(SHIPPED.get(0)).matches("file:.*/propolis-exec-\\p{XDigit}+\\.jar");
    try (ZipFile jar = new ZipFile(pathOf(SHIPPED.get(0)).toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("io/propolis/exec/operator/HashAggregateOperator.class")
          .allMatch(name -> name.startsWith("io/propolis/exec/"));
    }
  }

  @Test
  void aJarThatCannotBeShippedLeadsToASecondTryAndIsWrittenAgain() {
    hive.set("hive.localize.resource.wait.interval", "1ms");
    hive.set("test.lose.jar", "true");
    assertThat(rows(GROUPING)).isEqualTo(GROUPS);
    assertThat(SHIPPED).hasSize(2).endsWith("");

    hive.set("test.lose.jar", "false");
    assertThat(rows(GROUPING)).isEqualTo(GROUPS);
    assertThat(pathOf(SHIPPED.get(2)))
        .exists()
        .hasFileName(pathOf(SHIPPED.get(0)).getFileName().toString());
  }

  @Test
  void countersAndExplainAnalyzeCountRowsAndNotChunks() {
    hive.execute(
        "CREATE TEMPORARY TABLE numbers STORED AS ORC AS SELECT posexplode(split(space(999), ' ')) AS (i, s)");
    String many = "SELECT i, count(*) FROM numbers GROUP BY i";
    assertThat(rows(many)).hasSize(1000);
    assertThat(((EmbeddedSession) hive).counters())
        .containsEntry("RECORDS_OUT_INTERMEDIATE_Map_1", 1000L);
    assertThat(hive.execute("EXPLAIN ANALYZE " + many).lines())
        .filteredOn(line -> line.contains("Propolis"))
        .hasSize(2)
        .allMatch(line -> line.matches(".*Aggregate Operator .*rows=\\d+/1000 .*"));
  }

  @Test
  void neitherAPreparedPlanNorAViewKeepsThem() {
    hive.execute("PREPARE groups FROM SELECT k, count(*) FROM sales WHERE k > ? GROUP BY k");
    assertThat(rows("EXECUTE groups USING 1")).containsExactly("2\t1", "3\t1");
    hive.execute("CREATE VIEW counted AS SELECT k, count(*) n FROM sales GROUP BY k");
    hive.set("propolis.mode", "off");
    assertThat(hive.execute("EXPLAIN EXECUTE groups USING 2").lines())
        .anyMatch(line -> line.contains("Group By Operator"))
        .noneMatch(line -> line.contains("Propolis"));
    assertThat(rows("EXECUTE groups USING 2")).containsExactly("3\t1");
    assertThat(hive.execute("DESCRIBE FORMATTED counted").lines())
        .noneMatch(line -> line.contains("io.propolis"));
  }

  @Test
  void shadowModeReportsThemAndShipsNothing() {
    hive.set("propolis.mode", "shadow");
    assertThat(hive.explainCbo(GROUPING).text()).contains("would fire: AggregateInBuckets");
    assertThat(rows(GROUPING)).isEqualTo(GROUPS);
    assertThat(SHIPPED).containsOnly("");
  }

  /** A full batch of it would take more than 2 GB. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "false | SELECT blob, i FROM numbers JOIN blobs ON i % 1 = k",
        "true  | SELECT blob, i FROM numbers JOIN blobs ON i % 1 = k",
        "true  | SELECT blob, i FROM blobs LEFT JOIN numbers ON i % 1 = k",
        "false | SELECT max(blob) OVER () blob, i FROM numbers LEFT JOIN blobs ON i = k"
      })
  void aLongValueMayBeRepeatedOften(String broadcasts, String query) {
    hive.execute(
        "CREATE TEMPORARY TABLE numbers STORED AS ORC AS SELECT posexplode(split(space(1099), ' ')) AS (i, s)");
    hive.execute(
        "CREATE TEMPORARY TABLE blobs STORED AS ORC AS SELECT 0 k, repeat('x', 2500000) blob");
    hive.set("hive.auto.convert.join", broadcasts);
    hive.set("propolis.strict", "true");

    assertThat(
            rows(
                "SELECT count(if(blob > s, i, NULL)) FROM (SELECT *, CAST(i AS STRING) s FROM ("
                    + query
                    + ") t) u"))
        .containsExactly("1100");
  }
}
