package io.propolis.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.script.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Access, masks and row filters under Ranger's engine. ranger-policies.json has the users. */
class RangerTest {
  /** The tables have no statistics, so they are sampled. The policies name the database. */
  private static final String SETUP =
      """
      CREATE DATABASE ranger;
      USE ranger;
      SET hive.stats.autogather=false;
      SET hive.stats.column.autogather=false;
      CREATE TABLE staff STORED AS ORC AS SELECT pos id, pos % 10 dept, sha2(cast(pos AS STRING), 256) name
        FROM (SELECT posexplode(split(space(1999), ' '))) t;
      CREATE TABLE pay STORED AS ORC AS SELECT id, id * 37 % 1009 salary, sha2(name, 256) card FROM staff;
      CREATE VIEW profile AS SELECT s.id, s.dept, p.salary FROM staff s LEFT JOIN pay p ON s.id = p.id;
      """;

  private static final Map<String, String> OFF = Map.of("propolis.mode", "off");
  private static final Map<String, EmbeddedSession> SESSIONS = new HashMap<>();

  private static final String CARDS =
      "SELECT count(*) FROM pay a JOIN pay b ON a.id = b.id WHERE a.card LIKE '%a%'";

  @BeforeAll
  static void createTables() {
    try (EmbeddedSession owner = EmbeddedHive.get().openLeanSession(Map.of())) {
      Script.parse("setup", SETUP).execute(owner);
    }
  }

  @AfterAll
  static void dropTables() {
    SESSIONS.values().forEach(EmbeddedSession::close);
    try (EmbeddedSession owner = EmbeddedHive.get().openSession(EmbeddedHive.TRANSACTIONAL)) {
      owner.execute("DROP DATABASE ranger CASCADE");
    }
  }

  @ParameterizedTest(name = "{0} for {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RemoveUnusedOuterJoin | manager              | SELECT DISTINCT s.dept FROM staff s LEFT JOIN pay p ON s.id = p.salary
          RemoveUnusedOuterJoin | manager intern       | SELECT DISTINCT s.dept FROM staff s LEFT JOIN pay p ON s.id = p.id
          RemoveUnusedOuterJoin | manager              | SELECT dept FROM staff WHERE id IN (SELECT s.id FROM staff s LEFT JOIN pay p ON s.dept = p.salary)
          RemoveUnusedOuterJoin | manager intern guest | SELECT DISTINCT dept FROM profile
          RemoveUnusedOuterJoin | manager intern       | SELECT DISTINCT a.dept FROM staff a LEFT JOIN staff b ON a.name = b.name
          SplitDisjunctiveJoin  | manager intern clerk | SELECT a.id FROM staff a JOIN staff b ON a.id = b.id OR a.dept = b.dept
          SplitDisjunctiveJoin  | manager              | CREATE TABLE t AS SELECT s.id FROM staff s JOIN pay p ON s.id = p.id OR s.dept = p.salary
          """)
  void allowsAndRefusesAsStockHive(String rule, String allowed, String sql) {
    assertFires("manager", rule, sql);
    for (Map<String, String> mode : List.of(OFF, forcing(rule))) {
      assertThat(Stream.of("manager", "intern", "clerk", "guest", "stranger"))
          .filteredOn(user -> as(user).with(mode, () -> isAllowed(user, sql)))
          .as("%s", mode)
          .containsExactly(allowed.split(" "));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SplitDisjunctiveJoin       | SELECT s.id, p.card FROM staff s JOIN pay p ON s.id = p.id OR s.id = p.salary WHERE s.id < 50
          PushSemiJoinBelowAggregate | SELECT * FROM (SELECT salary, count(*) n FROM pay GROUP BY salary) t WHERE salary IN (SELECT id FROM staff)
          AggregateInBuckets         | SELECT dept, salary, count(*) FROM profile GROUP BY dept, salary
          JoinByFlatTable            | SELECT s.dept, p.card FROM staff s JOIN pay p ON s.id = p.salary
          WindowInBuckets            | SELECT id, rank() OVER (PARTITION BY salary ORDER BY card) FROM pay
          """)
  void masksAndRowFiltersGiveStockHivesRows(String rule, String sql) {
    List<String> unrestricted = rows("manager", OFF, sql);
    for (String user : List.of("analyst", "regional")) {
      assertFires(user, rule, sql);
      assertThat(rows(user, forcing(rule), sql))
          .as(user)
          .isNotEmpty()
          .isEqualTo(rows(user, OFF, sql))
          .isNotEqualTo(unrestricted);
    }
  }

  @Test
  void maskedColumnIsNotSampledNorTakenFromTheCache() {
    assertThat(estimated("manager", CARDS)).endsWith("pay: 2,000 rows; sampled card, id");
    assertThat(estimated("analyst", CARDS))
        .endsWith("pay: 2,000 rows; sampled id; not card, since a row filter or mask applies");
  }

  @Test
  void filteredTableIsNeitherSampledNorCounted() {
    assertThat(estimated("manager", CARDS)).contains("sampled");
    assertThat(estimated("regional", CARDS))
        .contains("pay: nothing, since a row filter or mask applies")
        .doesNotContain("sampled", "2,000");
  }

  @Test
  void rightOnAViewGivesNoSampleOfItsTables() {
    String sql = "SELECT dept, max(salary) FROM profile GROUP BY dept";
    assertThat(estimated("manager", sql)).contains("sampled");
    assertThat(estimated("guest", sql))
        .contains("staff: nothing, since the user may not read it directly")
        .doesNotContain("sampled", "2,000");
  }

  @Test
  void samplingUnderColumnPoliciesAddsNoRefusalToTheAudit() {
    String sql = "SELECT count(*) FROM staff a JOIN staff b ON a.id = b.id WHERE a.dept % 2 = 0";
    assertThat(estimated("manager", sql)).contains("sampled dept, id");
    RangerPolicies.REFUSALS.clear();
    assertThat(isAllowed("clerk", sql)).isTrue();
    assertThat(isAllowed("intern", CARDS)).isTrue();
    assertThat(RangerPolicies.REFUSALS).isEmpty();
  }

  private static EmbeddedSession as(String user) {
    return SESSIONS.computeIfAbsent(user, RangerTest::logIn);
  }

  private static EmbeddedSession logIn(String user) {
    EmbeddedSession session =
        EmbeddedHive.get()
            .openLeanSession(
                Map.of(
                    "hive.security.authorization.enabled", "true",
                    "hive.security.authorization.manager", RangerAuthorizer.class.getName(),
                    "hive.security.authenticator.manager",
                        "org.apache.hadoop.hive.ql.security.SessionStateConfigUserAuthenticator",
                    "user.name", user,
                    "propolis.strict", "true"));
    session.execute("USE ranger");
    return session;
  }

  private static Map<String, String> forcing(String rule) {
    return Map.of(
        "propolis.force", "true", "propolis.rules.disabled", "all", "propolis.rules.enabled", rule);
  }

  private static void assertFires(String user, String rule, String sql) {
    assertThat(as(user).with(forcing(rule), () -> as(user).explainCbo(sql)).fired())
        .as(user)
        .contains(rule);
  }

  /** Compiles the statement itself, since Hive asks for no columns under EXPLAIN. */
  private static boolean isAllowed(String user, String sql) {
    try {
      return as(user).compile(sql, driver -> true);
    } catch (StatementException e) {
      assertThat(e).hasMessageContaining("Ranger refuses");
      return false;
    }
  }

  private static List<String> rows(String user, Map<String, String> mode, String sql) {
    return as(user).with(mode, () -> as(user).execute(sql)).lines().stream().sorted().toList();
  }

  private static String estimated(String user, String sql) {
    return String.join("\n", as(user).explainCbo(sql).estimated());
  }
}
