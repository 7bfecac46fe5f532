package io.propolis.access;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Who is allowed or refused, and what is filtered or masked, is as on stock Hive. */
class AccessTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          CREATE TABLE staff (id INT, dept INT) STORED AS ORC;
          CREATE TABLE desks (id INT, floor_no INT) STORED AS ORC;
          CREATE TABLE pay (id INT, salary INT, PRIMARY KEY (id) DISABLE NOVALIDATE RELY)
            STORED AS ORC;
          CREATE TABLE bonuses (id INT, amount INT) PARTITIONED BY (yr INT) STORED AS ORC;
          INSERT INTO staff VALUES (1, 10), (2, 10), (3, 20);
          INSERT INTO pay VALUES (1, 100), (2, 200), (3, 300);
          ALTER TABLE bonuses ADD PARTITION (yr = 2020);
          CREATE VIEW top_pay AS SELECT id, salary FROM
            (SELECT *, row_number() OVER (PARTITION BY id ORDER BY salary) n FROM pay) t WHERE n = 1;
          CREATE VIEW profile AS
            SELECT s.id, s.dept, p.salary FROM staff s LEFT JOIN top_pay p ON s.id = p.id;
          """);

  private static final String REMOVE = "RemoveUnusedOuterJoin";

  private static final String UNUSED_JOIN =
      """
      SELECT s.id FROM staff s LEFT JOIN
        (SELECT id, row_number() OVER (PARTITION BY id ORDER BY salary) n FROM pay) p
        ON s.id = p.id AND p.n = 1""";

  private EmbeddedSession session;

  @BeforeEach
  void logIn() {
    String database = values(HIVE.session(), "SELECT current_database()").get(0);
    session =
        EmbeddedHive.get()
            .openLeanSession(
                Map.of(
                    "hive.security.authorization.enabled", "true",
                    "hive.security.authorization.manager", PolicyAuthorizer.class.getName(),
                    "propolis.strict", "true",
                    "propolis.force", "true"));
    session.execute("USE " + database);
  }

  @AfterEach
  void logOut() {
    PolicyAuthorizer.denied = Set.of();
    PolicyAuthorizer.transforms = Map.of();
    session.close();
  }

  @Test
  void removedTableAndItsColumnsStillNeedRights() {
    assertAsksAsStockHive(UNUSED_JOIN, REMOVE);
    assertRefused(UNUSED_JOIN, "pay");
    assertRefused(UNUSED_JOIN, "pay.salary");
  }

  @Test
  void columnsRemovedFromSubqueriesStillNeedRights() {
    String in = "SELECT floor_no FROM desks WHERE id IN (" + UNUSED_JOIN + ")";
    assertAsksAsStockHive(in, REMOVE);
    assertRefused(in, "pay");
    assertRefused(in, "pay.salary");
    assertAsksAsStockHive(
        "SELECT (SELECT max(id) FROM (" + UNUSED_JOIN + ") t) FROM desks", REMOVE);
    assertAsksAsStockHive(
        """
        SELECT floor_no FROM desks d WHERE EXISTS (SELECT * FROM staff s
          LEFT JOIN bonuses b ON s.dept = b.id AND b.yr = 2020 WHERE s.id = d.id)""",
        REMOVE);
  }

  @Test
  void everyKindOfStatementAsksAsStockHiveDoes() {
    String in = "SELECT id, floor_no FROM desks WHERE id IN (" + UNUSED_JOIN + ")";
    assertAsksAsStockHive("INSERT INTO desks " + in, REMOVE);
    assertAsksAsStockHive("CREATE TABLE copied AS " + in, REMOVE);
    assertAsksAsStockHive("WITH t AS (" + in + ") SELECT * FROM t x JOIN t y USING (id)", REMOVE);
  }

  @Test
  void rewritesAskForNoMoreThanStockHive() {
    String in =
        "SELECT floor_no FROM desks WHERE id IN (SELECT s.id FROM staff s JOIN pay p ON %s)";
    assertAsksAsStockHive(in.formatted("s.id = p.id OR s.dept = p.id"), "SplitDisjunctiveJoin");
    assertAsksAsStockHive(in.formatted("p.id BETWEEN s.id AND s.dept"), "BinRangeJoin");
    assertAsksAsStockHive(
        in.formatted("array_contains(array(p.id, 1), s.id)"), "ExplodeArrayContainsJoin");
  }

  @Test
  void columnThatStockHiveDropsFromASubqueryNeedsNoRight() {
    String query =
        """
        SELECT floor_no FROM desks WHERE id + 1 > 2 AND id IN
          (SELECT id FROM pay WHERE salary > 0 OR id > 0 OR 1 = 1)
          AND EXISTS (SELECT dept FROM staff WHERE staff.id = desks.id)""";
    assertAsksAsStockHive(query, "UnwrapComparison");
    String setOp =
        """
        SELECT floor_no FROM desks WHERE id IN
          (SELECT s.id FROM staff s WHERE CASE WHEN 1 = 1 THEN true ELSE s.dept > 0 END
           INTERSECT SELECT s.id FROM staff s LEFT JOIN pay p ON s.id = p.id AND p.salary > 0)""";
    assertAsksAsStockHive(setOp, "ConvertSetOpToSemiJoin");
    PolicyAuthorizer.denied = Set.of("staff.dept");
    assertEquals(List.of(), values(session, setOp));
  }

  @Test
  void viewColumnThatOnlyARepairedExistsReadsNeedsARight() {
    String query =
        """
        SELECT id FROM profile p WHERE EXISTS (
          SELECT count(*) FROM (SELECT id FROM staff WHERE dept * 10 < p.salary) t
          HAVING count(*) > 0)""";
    PolicyAuthorizer.denied = Set.of("profile.dept");
    session.set("propolis.force", "false");

    assertEquals(2, values(session, query).size());
    assertRefused(query, "profile.salary");
  }

  @Test
  void repairedSubqueryAsksAsStockHiveDoes() {
    assertAsksAsStockHive(
        """
        SELECT id, (SELECT coalesce(sum(p.id), 0) FROM pay p
          WHERE p.id = s.id AND (p.salary > 0 OR 1 = 1)) FROM staff s""",
        "RepairCorrelatedAggregate");
  }

  @Test
  void columnThatOnlyTheRepairedPlanReadsIsNotRevealed() {
    assertRefused(
        """
        SELECT floor_no FROM desks WHERE id IN
          (SELECT s.id FROM staff s LEFT JOIN pay p ON s.dept = p.id WHERE p.salary IS NULL)""",
        "pay.salary");
  }

  @Test
  void rewriteThatWouldReadAnotherColumnIsWithdrawn() {
    session.set("propolis.rules.enabled", "ReadSecondColumn");
    PolicyAuthorizer.denied = Set.of("pay.salary");
    String query = "SELECT id FROM pay WHERE id > 2";
    assertTrue(session.explainCbo(query).fired().contains("ReadSecondColumn"));
    assertEquals(List.of("3"), values(session, query));
  }

  @Test
  void columnsThatThirdPartyRuleRemovesStillNeedRights() {
    session.set("propolis.rules.enabled", "DropFilter");
    String query = "SELECT dept FROM staff WHERE id IN (SELECT id FROM pay WHERE salary > 100)";
    assertAsksAsStockHive(query, "DropFilter");
    assertRefused(query, "pay.salary");
  }

  @Test
  void rightsOnViewAloneAreEnough() {
    PolicyAuthorizer.denied = Set.of("staff", "pay", "top_pay");
    assertAsksAsStockHive("SELECT dept FROM profile", REMOVE);
    assertEquals(List.of("10", "10", "20"), values(session, "SELECT dept FROM profile"));
    assertAsksAsStockHive("SELECT id FROM desks WHERE id IN (SELECT id FROM profile)", REMOVE);
    assertAsksAsStockHive(
        "SELECT x.id FROM profile x JOIN profile y ON x.id = y.id OR x.dept = y.dept",
        "SplitDisjunctiveJoin");
  }

  @Test
  void removedViewStillNeedsRights() {
    String query = "SELECT s.id FROM staff s LEFT JOIN top_pay p ON s.id = p.id";
    assertAsksAsStockHive(query, REMOVE);
    assertRefused(query, "top_pay");
    assertRefused(query, "top_pay.id");
    assertRefused("SELECT id FROM desks WHERE id IN (" + query + ")", "top_pay");
  }

  @Test
  void rowFiltersAndMasksHold() {
    PolicyAuthorizer.transforms = Map.of("staff", "dept = 10", "pay.salary", "salary * 0 + 7");
    assertAsksAsStockHive(UNUSED_JOIN, REMOVE);
    assertEquals(List.of("1", "2"), values(session, UNUSED_JOIN));

    String split =
        "SELECT p.salary FROM staff s JOIN pay p ON s.id = p.id OR s.dept * 30 = p.salary";
    assertAsksAsStockHive(split, "SplitDisjunctiveJoin");
    assertEquals(List.of("7", "7"), values(session, split));
    assertAsksAsStockHive("SELECT floor_no FROM desks WHERE id IN (" + UNUSED_JOIN + ")", REMOVE);
  }

  @Test
  void starAfterUsingShowsMaskedValuesAndNoVirtualColumn() {
    PolicyAuthorizer.transforms = Map.of("staff", "dept = 10", "pay.salary", "salary * 0 + 7");
    String query = "SELECT * FROM staff FULL JOIN pay USING (id) ORDER BY id";
    assertEquals(
        "[[1, 10, 7], [2, 10, 7], [3, null, 7]]",
        session.execute(query).rows().stream().map(it -> it.values()).toList().toString());
  }

  @Test
  void maskedKeyIsNotUnique() {
    PolicyAuthorizer.transforms = Map.of("pay.id", "id * 0 + 1");
    String query = "SELECT s.id FROM staff s LEFT JOIN pay p ON s.id = p.id";
    assertEquals(List.of("1", "1", "1", "2", "3"), values(session, query));
  }

  private void assertAsksAsStockHive(String sql, String rule) {
    Set<String> stock = session.with(Map.of("propolis.mode", "off"), () -> request(sql));
    assertTrue(session.explainCbo(sql).acted().contains(rule), rule + " did not fire on " + sql);
    assertEquals(stock, request(sql), sql);
  }

  /** Compiles a statement up to its refusal. EXPLAIN would not do, since it asks for no columns. */
  private Set<String> request(String sql) {
    Set<String> denied = PolicyAuthorizer.denied;
    PolicyAuthorizer.denied = Set.of("staff", "desks", "profile");
    assertThrows(StatementException.class, () -> session.execute(sql));
    PolicyAuthorizer.denied = denied;
    return PolicyAuthorizer.requested;
  }

  private void assertRefused(String sql, String name) {
    PolicyAuthorizer.denied = Set.of(name);
    String message =
        assertThrows(StatementException.class, () -> session.execute(sql)).getMessage();
    assertTrue(message.endsWith("no SELECT on " + name), message);
    PolicyAuthorizer.denied = Set.of();
  }

  private static List<String> values(EmbeddedSession in, String sql) {
    return in.execute(sql).rows().stream().map(row -> row.values().get(0)).sorted().toList();
  }
}
