package io.propolis.estimates;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Hive takes a LIKE to keep half the rows. A sample knows better, so these tests need real data.
 */
class BroadcastSmallInputTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(Data.SOURCE + "ANALYZE TABLE source COMPUTE STATISTICS FOR COLUMNS;");

  private static final String RULE = "BroadcastSmallInput";

  @BeforeEach
  void lowerTheThreshold() {
    HIVE.set("propolis.rules.disabled", "all")
        .set("propolis.rules.enabled", RULE)
        .set("hive.auto.convert.join.noconditionaltask.size", "300000");
  }

  private static String query(String join, String filter) {
    return "SELECT count(*), count(s.id), sum(x.id) FROM source x %s (SELECT id, hot + rare k FROM source WHERE %s) s ON x.visit = s.k"
        .formatted(join, filter);
  }

  private static boolean broadcasts(String sql) {
    return HIVE.session().execute("EXPLAIN " + sql).lines().stream()
        .anyMatch(line -> line.contains("Map Join"));
  }

  @Test
  void fewRowsAreBroadcastWithTheirNullAndRepeatedKeys() {
    for (String join : List.of("JOIN", "LEFT JOIN")) {
      String sql = query(join, "usr LIKE '%777'");
      HIVE.assertThat(sql).fires(RULE).returnsSameRows();
      assertTrue(broadcasts(sql));
      assertFalse(HIVE.session().with(Map.of("propolis.mode", "shadow"), () -> broadcasts(sql)));
    }
    HIVE.assertThat(query("LEFT JOIN", "usr LIKE 'none%'")).fires(RULE).returnsSameRows();
  }

  @Test
  void rowsAreEqualBesideRandAndUnderAnInsert() {
    String sql = query("LEFT JOIN", "usr LIKE '%777'");
    HIVE.assertThat(sql + " WHERE rand() > -1").fires(RULE).returnsSameRows();

    HIVE.session().execute("CREATE TABLE totals (n BIGINT, matched BIGINT, ids BIGINT)");
    assertTrue(broadcasts("INSERT INTO totals " + sql));
    HIVE.session().execute("INSERT INTO totals " + sql);
    assertEquals(
        HIVE.session()
            .with(Map.of("propolis.mode", "off"), () -> HIVE.session().execute(sql).lines()),
        HIVE.session().execute("SELECT * FROM totals").lines());
  }

  @Test
  void inputThatIsLargeOrUnjudgedOrPreservedIsShuffled() {
    assertFalse(broadcasts(query("LEFT JOIN", "usr LIKE '%7%'")));
    assertFalse(
        broadcasts(query("LEFT JOIN", "attributes[substr(usr, 0, 0) || 'a'] % 1000 = 777")));
    assertFalse(broadcasts(query("RIGHT JOIN", "usr LIKE '%777'")));
  }

  @Test
  void inputMustBeFarBelowTheMemoryOfATask() {
    HIVE.set("hive.tez.container.size", "1");
    assertFalse(broadcasts(query("LEFT JOIN", "usr LIKE '%77%'")));
    HIVE.set("hive.tez.container.size", "1024");
    assertTrue(broadcasts(query("LEFT JOIN", "usr LIKE '%77%'")));
  }
}
