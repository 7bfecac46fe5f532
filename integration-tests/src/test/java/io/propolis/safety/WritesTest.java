package io.propolis.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.junit.HiveExtension;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write is stock Hive's in all but speed. */
class WritesTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          SET hive.stats.autogather=false;
          CREATE TABLE a (k INT, j INT, d DOUBLE) STORED AS ORC;
          INSERT INTO a VALUES (1, 1, 1.0), (2, 2, 2.0), (NULL, 3, 3.0);
          CREATE TABLE b (k INT, j INT) STORED AS ORC;
          INSERT INTO b VALUES (1, 9), (9, 2);
          """);

  private static final String SPLIT = "SplitDisjunctiveJoin";
  private static final String OR_JOIN = "a JOIN b ON a.k = b.k OR a.j = b.j";
  private static final String ACID = "STORED AS ORC TBLPROPERTIES ('transactional' = 'true')";
  private static final String UNION = "(SELECT k, j FROM a UNION ALL SELECT k, j FROM b) u";

  @BeforeEach
  void allowTransactions() {
    EmbeddedHive.TRANSACTIONAL.forEach(HIVE::set);
    HIVE.set("hive.stats.autogather", "false");
  }

  @Test
  void acidTableCanBeOverwritten() {
    run("CREATE TABLE overwritten (x INT) " + ACID);
    write("INSERT OVERWRITE TABLE overwritten SELECT a.k FROM " + OR_JOIN, SPLIT);
    assertThat(run("SELECT x FROM overwritten")).containsExactly("1", "2");
  }

  @Test
  void branchesThatHiveMergesIntoAUsersUnionGetNoFoldersOfTheirOwn() {
    run("CREATE TABLE spread (x INT) STORED AS ORC");
    write(
        """
        INSERT OVERWRITE TABLE spread SELECT x FROM (
          SELECT j x FROM b UNION ALL SELECT a.j FROM a JOIN b ON a.k = b.k OR a.j = b.j
          UNION ALL SELECT DISTINCT k FROM b) u
        WHERE x IN (SELECT k FROM b)
        """,
        SPLIT);
    assertThat(run("SELECT x FROM spread")).containsExactly("1", "1", "9", "9");
    assertThat(run("SELECT DISTINCT regexp_extract(INPUT__FILE__NAME, 'SUBDIR_(.)') FROM spread"))
        .isSubsetOf("1", "2", "3");
  }

  @Test
  void surrogateKeysAreUnique() {
    run("CREATE TABLE keyed (sk BIGINT DEFAULT surrogate_key(), x INT NOT NULL) " + ACID);
    write("INSERT INTO keyed (x) SELECT a.k FROM " + OR_JOIN, SPLIT);
    write(
        "INSERT INTO keyed SELECT sk, max(k) FROM (SELECT surrogate_key() sk, a.k FROM %s) t GROUP BY sk"
            .formatted(OR_JOIN),
        SPLIT);
    assertThat(run("SELECT count(*), count(DISTINCT sk) FROM keyed")).containsExactly("4\t4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      plain | (x INT) | INSERT OVERWRITE TABLE %s SELECT a.k FROM $JOIN
      nested | (m MAP<INT,INT>) STORED AS PARQUET | INSERT INTO %s SELECT map(a.k, b.k) FROM $JOIN
      dynamic | (x INT) PARTITIONED BY (p STRING) | INSERT OVERWRITE TABLE %s SELECT a.j, a.k FROM a FULL JOIN b ON a.k = b.k OR a.j = b.j
      buckets | (x INT) CLUSTERED BY (x) INTO 2 BUCKETS | INSERT INTO %s SELECT a.k FROM $JOIN
      joined | (x INT) | INSERT INTO %s SELECT c.j FROM (SELECT a.k FROM $JOIN) t LEFT JOIN b c ON t.k = c.k
      multi | (x INT) PARTITIONED BY (p INT) | FROM (SELECT a.k FROM $JOIN) t INSERT INTO %1$s PARTITION (p = 1) SELECT k INSERT INTO %1$s PARTITION (p = 2) SELECT k + 5
      own_union | (x INT) | INSERT INTO %s SELECT j FROM b UNION ALL SELECT a.k FROM $JOIN
      """)
  void foldersAndRowsAreStockHives(String name, String definition, String statement) {
    assertSameTable(name, definition, statement.replace("$JOIN", OR_JOIN), SPLIT);
  }

  @Test
  void usersUnionStaysAwayFromTheSinkWhenItsShuffleGoes() {
    assertSameTable(
        "unshuffled",
        "(x INT, s BIGINT)",
        "INSERT INTO %s SELECT j, sum(j) OVER (PARTITION BY k) FROM " + UNION,
        "ReplaceWholeWindowWithJoin");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ties | RepairWindowTies | AS SELECT j, sum(j) OVER (ORDER BY d) FROM a
      whole | ReplaceWholeWindowWithJoin | PARTITIONED BY (j) STORED AS PARQUET AS SELECT j, max(j) OVER (PARTITION BY k), k + 1 FROM a
      split | SplitDisjunctiveJoin | AS SELECT a.k + 1, b.j, CAST(a.j AS INT) FROM $JOIN
      unjoined | RemoveUnusedOuterJoin | AS SELECT CAST(a.j AS INT), +a.d FROM a LEFT JOIN (SELECT DISTINCT k FROM b) u ON a.k = u.k
      """)
  void createdTableHasStockHivesColumns(String name, String rule, String definition) {
    keepHivesWindows();
    assertSameTable(name, "", "CREATE TABLE %s " + definition.replace("$JOIN", OR_JOIN), rule);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RepairWindowTies | SELECT j, sum(j) OVER (ORDER BY d) FROM a ORDER BY j
      RepairTotalOfNothing | SELECT n, count(*) OVER (PARTITION BY k) FROM (SELECT k, count(*) n FROM a WHERE 0 = 1 GROUP BY ROLLUP (k)) t
      ReplaceWholeWindowWithJoin | SELECT k, max(sum(j)) OVER (), count(*) FROM a GROUP BY k
      RemoveUnusedOuterJoin | SELECT CAST(a.j AS BIGINT), a.k FROM a LEFT JOIN (SELECT DISTINCT k FROM b) u ON a.k = u.k
      """)
  void resultsKeepTheirNames(String rule, String query) {
    keepHivesWindows();
    EmbeddedSession session = HIVE.session();
    HIVE.assertThat(query).fires(rule);
    assertThat(session.execute(query).columns())
        .isEqualTo(
            session.with(Map.of("propolis.mode", "off"), () -> session.execute(query).columns()));
  }

  @Test
  void queryNeedsNoShuffle() {
    assertThat(HIVE.session().explainCbo("SELECT a.k FROM " + OR_JOIN).plan())
        .contains("HiveUnion")
        .doesNotContain("$shuffled");
  }

  private void assertSameTable(String name, String definition, String statement, String rule) {
    String stock = name + "_off";
    String changed = name + "_on";
    if (!definition.isEmpty()) {
      List.of(stock, changed).forEach(table -> run("CREATE TABLE " + table + " " + definition));
    }
    HIVE.session().with(Map.of("propolis.mode", "off"), () -> run(statement.formatted(stock)));
    write(statement.formatted(changed), rule);
    assertThat(run("DESCRIBE " + changed)).isEqualTo(run("DESCRIBE " + stock));
    assertThat(rowsWithFolders(changed)).isNotEmpty().isEqualTo(rowsWithFolders(stock));
  }

  private List<String> rowsWithFolders(String table) {
    return run(
        "SELECT *, regexp_extract(INPUT__FILE__NAME, '/%s/(.*?)[^/]*$') FROM %1$s"
            .formatted(table));
  }

  private void write(String statement, String rule) {
    Explain explain = HIVE.session().explainCbo(statement);
    assertThat(explain.acted()).contains(rule);
    assertThat(explain.warnings()).isEmpty();
    run(statement);
  }

  private List<String> run(String statement) {
    return HIVE.session().execute(statement).lines().stream().sorted().toList();
  }

  /** Ours leaves their repairs nothing to do. */
  private static void keepHivesWindows() {
    HIVE.set("propolis.rules.disabled", "WindowInBuckets");
  }
}
