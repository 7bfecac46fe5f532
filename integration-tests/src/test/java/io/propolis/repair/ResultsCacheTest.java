package io.propolis.repair;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Hive's results cache serves all sessions, but must not hand unrepaired rows to a repaired one.
 */
class ResultsCacheTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          SET hive.support.concurrency=true;
          SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
          CREATE TRANSACTIONAL TABLE t (id INT, k INT) STORED AS ORC;
          INSERT INTO t VALUES (1, 1), (2, 5);
          """);

  /** Every supported Hive gives 0 for the row that has no partner. */
  private static final String QUERY =
      "SELECT (SELECT count(*) + 1 FROM %1$s.t u WHERE u.id = t.k) FROM %1$s.t WHERE id = 2";

  private record Answer(List<String> rows, boolean cached) {}

  @Test
  void wrongRowsStayWithTheSessionsThatLackTheRepair() {
    Answer computedWrong = new Answer(List.of("0"), false);

    assertThat(ask("propolis.mode", "off")).isEqualTo(computedWrong);
    assertThat(ask("propolis.mode", "shadow")).isEqualTo(new Answer(List.of("0"), true));
    assertThat(ask("propolis.rules.disabled", "RepairCorrelatedAggregate"))
        .isEqualTo(computedWrong);
    assertThat(ask("propolis.mode", "on")).isEqualTo(new Answer(List.of("1"), false));
    assertThat(ask("propolis.rules.disabled", "predicate"))
        .isEqualTo(new Answer(List.of("1"), true));
  }

  private static Answer ask(String key, String value) {
    String database = HIVE.session().execute("SELECT current_database()").lines().get(0);
    Map<String, String> settings = new HashMap<>(EmbeddedHive.TRANSACTIONAL);
    settings.put("hive.query.results.cache.enabled", "true");
    settings.put(key, value);
    try (EmbeddedSession session = EmbeddedHive.get().openSession(settings)) {
      List<String> rows = session.execute(QUERY.formatted(database)).lines();
      return new Answer(rows, session.counters().isEmpty());
    }
  }
}
