package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.StatementException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rewritten statement that fails while it runs is run once more, without rewrites. */
public class RetryTest extends Sales {
  private static final String FAILURE = "ASSERT_TRUE";
  private static final String ACID = " STORED AS ORC TBLPROPERTIES ('transactional' = 'true')";

  private static final Set<String> RUNS = Collections.synchronizedSet(new LinkedHashSet<>());

  @BeforeEach
  void breakEveryFilter() {
    only("FailWhileRunning, repair");
  }

  @Test
  void queryGivesItsRowsWithRepairsStillOn() throws IOException {
    assertThat(rows(QUERY)).isEqualTo(ROWS);
    assertThat(
            rows(
                "SELECT s.k FROM sales s LEFT JOIN sales t ON s.k = t.k WHERE t.v IS NULL AND s.k > 0"))
        .containsExactly("3");
    assertThat(Files.readAllLines(EmbeddedHive.get().logFile()))
        .anyMatch(line -> line.matches(".*query \\S+: run again without .* FailWhileRunning"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void writesHappenOnce(boolean transactional) {
    EmbeddedHive.TRANSACTIONAL.forEach(hive::set);
    String table = "rerun_" + transactional;
    hive.execute("CREATE TABLE " + table + (transactional ? ACID : "") + " AS " + QUERY);
    assertThat(rows("SELECT * FROM " + table)).isEqualTo(ROWS);
    // The first branch has written its rows when the second fails.
    hive.execute(
        "INSERT INTO " + table + " SELECT 7, 7 UNION ALL SELECT k, v FROM sales WHERE k = 2");
    assertThat(rows("SELECT * FROM " + table)).containsExactly("1\t30", "2\t5", "3\tNULL", "7\t7");
  }

  @Test
  void statementsOwnFailureIsReported() {
    only(RULE);
    assertThatThrownBy(() -> hive.execute(QUERY + " AND assert_true(s > 30) IS NULL"))
        .hasMessageContaining(FAILURE);
  }

  /** Hive would keep the failed run's row counts for the whole server, and plan by them. */
  @Test
  void failureLeavesNoRuntimeStatistics() {
    only(RULE);
    hive.set("tez.am.task.max.failed.attempts", "1");
    String failing = QUERY + " AND assert_true(s > 31) IS NULL";
    assertThatThrownBy(() -> hive.execute(failing)).hasMessageContaining(FAILURE);

    assertThat(hive.execute("EXPLAIN " + failing).lines()).noneMatch(it -> it.contains("runtime:"));
  }

  @Test
  void secondTryHasStockHivesSettingsAndLeavesHiveItsOwnReexecution() {
    String once =
        "assert_true(reflect('%s', 'isLate') = 'true') IS NULL".formatted(getClass().getName());
    hive.set("reexec.overlay.propolis.log", "false");
    hive.set("tez.am.task.max.failed.attempts", "1");
    hive.set("hive.fetch.task.conversion", "none");
    RUNS.clear();

    assertThat(rows("SELECT v FROM sales WHERE k = 2 AND " + once)).containsExactly("5");
    assertThat(RUNS).containsExactly("plain", "overlay");
  }

  /** Called in the tasks of stock Hive's plan. It fails until Hive has applied its overlay. */
  public static String isLate() {
    boolean overlaid = MapredContext.get().getJobConf().get("propolis.log") != null;
    RUNS.add(overlaid ? "overlay" : "plain");
    return String.valueOf(overlaid);
  }

  @ParameterizedTest
  @CsvSource({
    "propolis.strict, true",
    "hive.query.reexecution.enabled, false",
    "hive.query.reexecution.max.count, 0"
  })
  void sessionCanForbidIt(String key, String value) {
    hive.set(key, value);
    assertThatThrownBy(() -> hive.execute(QUERY)).hasMessageContaining(FAILURE);
  }

  @Test
  void cancelledStatementStaysCancelled() {
    only("Stall");
    hive.set("hive.query.timeout.seconds", "3");
    assertThatThrownBy(() -> hive.execute(QUERY)).isInstanceOf(StatementException.class);
  }
}
