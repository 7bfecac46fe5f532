package io.propolis.safety;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A fresh session for each test, on a small database in which a semi-join push-down can fire. */
abstract class Sales {
  static final String RULE = "PushSemiJoinBelowAggregate";
  static final String QUERY =
      "SELECT k, s FROM (SELECT k, sum(v) s FROM sales GROUP BY k) g WHERE k IN (SELECT k FROM wanted WHERE tag = 'secret')";
  static final List<String> ROWS = List.of("1\t30", "3\tNULL");

  private static boolean loaded;

  HiveSession hive;

  @BeforeEach
  void openSession() {
    hive = session(Map.of());
  }

  @AfterEach
  void closeSession() {
    hive.close();
  }

  static HiveSession session(Map<String, String> settings) {
    HiveSession session = EmbeddedHive.get().openLeanSession(settings);
    if (!loaded) {
      session.execute("CREATE DATABASE safety");
      session.execute("CREATE TABLE safety.sales (k INT, v INT) STORED AS ORC");
      session.execute(
          "INSERT INTO safety.sales VALUES (1, 10), (1, 20), (2, 5), (3, NULL), (NULL, 7)");
      session.execute("CREATE TABLE safety.wanted (k INT, tag STRING) STORED AS ORC");
      session.execute(
          "INSERT INTO safety.wanted VALUES (1, 'secret'), (1, 'secret'), (3, 'secret'), (NULL, 'secret'), (2, 'other')");
      loaded = true;
    }
    session.execute("USE safety");
    session.set("propolis.force", "true");
    session.set(EmbeddedHive.RESULTS_CACHE, "false");
    // Or the first test in which a statement falls back would change all later ones.
    session.set("propolis.fallback.remember", "false");
    return session;
  }

  List<String> rows(String query) {
    return hive.execute(query).lines().stream().sorted().toList();
  }

  /** Returns the output of EXPLAIN CBO with the plugin off. */
  Explain stock(String statement) {
    hive.set("propolis.mode", "off");
    Explain explain = hive.explainCbo(statement);
    hive.set("propolis.mode", "on");
    return explain;
  }

  void only(String rules) {
    hive.set("propolis.rules.disabled", "all");
    hive.set("propolis.rules.enabled", rules);
  }
}
