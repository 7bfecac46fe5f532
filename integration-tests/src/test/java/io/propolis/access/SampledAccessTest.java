package io.propolis.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.junit.HiveExtension;
import io.propolis.sandbox.script.Script;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The sampler reads only what the user may see, and asks only for what the statement needs. */
class SampledAccessTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          SET hive.stats.autogather=false;
          CREATE TABLE src STORED AS ORC AS SELECT md5(cast(pos AS STRING)) secret, pos id,
            concat('4111', md5(cast(-pos AS STRING))) card
          FROM (SELECT posexplode(split(space(4999), ' '))) t;
          CREATE TABLE pay STORED AS ORC AS SELECT * FROM src;
          ALTER TABLE pay CHANGE card card_raw STRING;
          ALTER TABLE pay ADD COLUMNS (card STRING);
          """);

  private static final String JOIN =
      "SELECT max(a.card) FROM src a JOIN src b ON a.id = b.id WHERE a.card LIKE '4111a%'";

  private EmbeddedSession session;

  @BeforeEach
  void logIn() {
    String database = HIVE.session().execute("SELECT current_database()").lines().get(0);
    Map<String, String> settings = new HashMap<>(EmbeddedHive.TRANSACTIONAL);
    settings.put("hive.security.authorization.enabled", "true");
    settings.put("hive.security.authorization.manager", PolicyAuthorizer.class.getName());
    settings.put("hive.server2.materializedviews.registry.impl", "DUMMY");
    session = EmbeddedHive.get().openLeanSession(settings);
    session.execute("USE " + database);
    PolicyAuthorizer.REFUSALS.clear();
  }

  @AfterEach
  void logOut() {
    PolicyAuthorizer.denied = Set.of();
    PolicyAuthorizer.transforms = Map.of();
    PolicyAuthorizer.grantedByColumn = Set.of();
    PolicyAuthorizer.samplerDelay = Duration.ZERO;
    session.close();
  }

  private String notes(String sql) {
    return String.join("\n", session.explainCbo(sql).estimated());
  }

  @Test
  void grantsOnNamedColumnsGiveASampleAndNoRefusal() {
    PolicyAuthorizer.grantedByColumn = Set.of("src");
    PolicyAuthorizer.denied = Set.of("src.secret");
    assertThat(notes(JOIN)).endsWith("src: 5,000 rows; sampled card, id");
    assertThat(PolicyAuthorizer.REFUSALS).isEmpty();
  }

  @Test
  void authorizersTimeCountsAgainstTheDeadline() {
    session.set("propolis.sample.seconds", "1");
    PolicyAuthorizer.samplerDelay = Duration.ofMillis(1100);
    assertThat(notes(JOIN)).endsWith("src: nothing, since the deadline has passed");
  }

  @Test
  void maskedColumnDoesNotShowUnderItsOldName() {
    PolicyAuthorizer.transforms = Map.of("pay.card_raw", "mask(card_raw)");
    session.set("hive.auto.convert.join.noconditionaltask.size", "20000");
    String join = "SELECT max(b.secret) FROM pay a JOIN src b ON a.id = b.id WHERE a.card LIKE ";
    assertThat(session.explainCbo(join + "'4111%'").fired())
        .contains("BroadcastSmallInput")
        .isEqualTo(session.explainCbo(join + "'4112%'").fired());
  }

  @Test
  void policyOnASourceHidesItsMaterializedView() {
    Script.parse(
            "view",
            """
            SET hive.stats.column.autogather=false;
            CREATE TABLE staff STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS SELECT * FROM src;
            CREATE MATERIALIZED VIEW staff_view STORED AS ORC AS SELECT id, secret FROM staff WHERE id >= 10;
            """)
        .execute(session);
    try {
      String sql =
          "SELECT max(s.secret) FROM staff s JOIN src b ON s.id = b.id WHERE s.id >= 10 AND s.secret LIKE 'ab%'";
      assertThat(notes(sql)).contains("staff_view: sampled id, secret");
      for (Map<String, String> policy :
          List.of(Map.of("staff", "id % 2 = 0"), Map.of("staff.secret", "substr(secret, 1, 3)"))) {
        PolicyAuthorizer.transforms = policy;
        assertThat(notes(sql)).contains("staff_view: nothing, since a row filter or mask applies");
      }
    } finally {
      session.execute("DROP MATERIALIZED VIEW staff_view");
    }
  }
}
