package io.propolis.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.propolis.sandbox.junit.HiveExtension;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadlineTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup("CREATE TABLE t (id INT, j INT, c CHAR(4))");

  /** Stock Hive 4.1.0 never finishes planning this. */
  private static final String ENDLESS =
      """
      SELECT id FROM t WHERE concat(c, 'b') IN ('1', 'ab') OR NOT EXISTS (
        SELECT 1 FROM (SELECT j FROM t WHERE j BETWEEN CAST('2' AS DOUBLE) AND CAST('0' AS DOUBLE)) u
        WHERE t.id < u.j)
      """;

  @Test
  void endlessPlanningIsCancelledAndTheSessionGoesOn() {
    EmbeddedSession session = HIVE.session();
    Map<String, String> impatient =
        Map.of("propolis.mode", "off", "hive.query.timeout.seconds", "2");

    assertThatThrownBy(() -> session.with(impatient, () -> session.explainCbo(ENDLESS)))
        .hasMessageContaining("Planning took longer than hive.query.timeout.seconds");
    assertThat(session.explainCbo("SELECT id FROM t").plan()).contains("HiveTableScan");
  }
}
