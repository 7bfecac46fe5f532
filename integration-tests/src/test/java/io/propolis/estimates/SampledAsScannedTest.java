package io.propolis.estimates;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.propolis.api.Estimate;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.junit.HiveExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The sampler sees the rows that Hive's scan sees. These tables are small enough to be read whole,
 * so each estimate must equal Hive's own count.
 */
class SampledAsScannedTest {
  @RegisterExtension
  static final HiveExtension HIVE =
      HiveExtension.withSetup(
          """
          SET hive.stats.autogather=false;
          CREATE TABLE src STORED AS ORC AS
          SELECT i id, concat('a', i %% 4) a, concat('b', i %% 5) b, md5(cast(i AS STRING)) pad FROM %s;
          """
              .formatted(Data.numbers(4000)));

  private EmbeddedSession session;

  @BeforeEach
  void logIn() {
    String database = HIVE.session().execute("SELECT current_database()").lines().get(0);
    session = EmbeddedHive.get().openLeanSession(EmbeddedHive.TRANSACTIONAL);
    run("USE " + database + "; SET hive.stats.autogather=false;");
  }

  @AfterEach
  void logOut() {
    session.close();
  }

  private void run(String script) {
    Data.run(session, script);
  }

  /** Also checks the count, so that each case shows how Hive maps its columns. */
  private void assertRows(int expected, String from) {
    assertEquals(
        "" + expected, session.execute("SELECT count(*) FROM " + from).lines().get(0), from);
    Estimate rows = Onlooker.rows(session, "SELECT * FROM " + from);
    assertTrue(
        rows.isReal() && rows.low() >= expected - 1.01 && rows.high() <= expected + 1.01,
        () -> from + " has " + expected + " rows, not " + rows);
  }

  /** Hive pushes {@code a IS NULL} down by name even where it reads by position, so none has it. */
  @Test
  void orcColumnsGoByPositionUnlessTheSessionSaysOtherwise() {
    run(
        """
        CREATE EXTERNAL TABLE o STORED AS ORC TBLPROPERTIES ('orc.force.positional.evolution' = 'false')
          AS SELECT * FROM src;
        ALTER TABLE o REPLACE COLUMNS (id STRING, b STRING, renamed VARCHAR(1), pad STRING, a STRING);
        """);
    assertRows(1000, "o WHERE b LIKE 'a1%'");
    assertRows(4000, "o WHERE nvl(a, 'z') LIKE 'z%' AND concat(renamed, '.') = 'b.'");
    assertRows(400, "o WHERE id LIKE '%7'");
    run("SET orc.force.positional.evolution=false");
    assertRows(800, "o WHERE b LIKE 'b1%' AND renamed IS NULL");
    assertRows(1000, "o WHERE a LIKE 'a1%'");
  }

  @Test
  void parquetColumnsGoByNameUnlessTheSessionOrTheTableSaysOtherwise() {
    run(
        """
        CREATE EXTERNAL TABLE p STORED AS PARQUET AS SELECT * FROM src;
        ALTER TABLE p REPLACE COLUMNS (id BIGINT, b STRING, renamed STRING, pad STRING, a STRING);
        """);
    assertRows(800, "p WHERE b LIKE 'b1%' AND renamed IS NULL");
    assertRows(400, "p WHERE id % 10 = 7");
    run("ALTER TABLE p SET TBLPROPERTIES ('parquet.column.index.access' = 'true')");
    assertRows(1000, "p WHERE b LIKE 'a1%' AND nvl(a, 'z') LIKE 'z%'");
    run("SET parquet.column.index.access=false");
    assertRows(1000, "p WHERE a LIKE 'a1%'");
    run("ALTER TABLE p UNSET TBLPROPERTIES ('parquet.column.index.access')");
    run("SET parquet.column.index.access=true");
    assertRows(800, "p WHERE renamed LIKE 'b1%'");
  }

  @Test
  void footerOfAnotherTypeDoesNotCountTheNulls() {
    run(
        """
        CREATE EXTERNAL TABLE retyped STORED AS ORC AS SELECT if(id < 1000, id, a) v, pad FROM src;
        SET metaconf:hive.metastore.disallow.incompatible.col.type.changes=false;
        ALTER TABLE retyped CHANGE v v INT;
        SET metaconf:hive.metastore.disallow.incompatible.col.type.changes=true;
        """);
    assertRows(1000, "retyped WHERE v IS NOT NULL");
  }

  @Test
  void textPartitionIsParsedByItsOwnColumns() {
    run(
        """
        CREATE EXTERNAL TABLE t (pad STRING, a STRING) PARTITIONED BY (dt INT)
          ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
        INSERT INTO t PARTITION (dt = 1) SELECT pad, concat(a, ',hidden') FROM src;
        ALTER TABLE t ADD COLUMNS (c STRING);
        INSERT INTO t PARTITION (dt = 2) SELECT pad, a, b FROM src;
        """);
    assertRows(2000, "t WHERE a LIKE 'a1%'");
    assertRows(4000, "t WHERE nvl(c, 'none') LIKE 'none%'");
    run("ALTER TABLE t SET SERDEPROPERTIES ('field.delim' = '|')");
    String notes = Data.notes(session, "SELECT * FROM t");
    assertTrue(notes.endsWith("nothing, since its partitions differ in format"), notes);
  }

  @Test
  void avroColumnsGoByName() {
    run(
        """
        CREATE EXTERNAL TABLE v STORED AS AVRO AS SELECT * FROM src;
        ALTER TABLE v CHANGE a renamed STRING;
        ALTER TABLE v ADD COLUMNS (a STRING);
        """);
    assertRows(1000, "v WHERE a LIKE 'a1%' AND renamed IS NULL");
  }

  @Test
  void acidTableShowsTheRowsOfTheStatementsSnapshot() {
    run(
        """
        CREATE TABLE orders (id INT, status STRING, pad STRING) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
        INSERT INTO orders SELECT id, 'new', pad FROM src;
        ALTER TABLE orders CHANGE status state STRING;
        """);
    assertRows(4000, "orders WHERE state LIKE 'new%'");
    run("UPDATE orders SET state = 'moved' WHERE id >= 100");
    for (int id = 1; id <= 5; id++) {
      run("DELETE FROM orders WHERE id = " + id);
    }
    String folder = Data.locationOf(session, "orders");
    assertRows(3995, "orders");
    assertRows(95, "orders WHERE state LIKE 'new%'");
    // A running INSERT OVERWRITE has such a folder, and a running INSERT the other.
    run("dfs -cp %s/delta_0000001_0000001_0000 %1$s/base_0000019;".formatted(folder));
    run("dfs -cp %s/delta_0000001_0000001_0000 %1$s/delta_0000018_0000018_0000;".formatted(folder));
    assertRows(95, "orders WHERE state LIKE 'new%'");
  }

  @Test
  void insertOnlyTableShowsOnlyCommittedFolders() {
    run(
        """
        CREATE TABLE appended STORED AS PARQUET
          TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only')
          AS SELECT * FROM src;
        dfs -cp %s/delta_0000001_0000001_0000 %1$s/delta_0000005_0000005_0000;
        """
            .formatted(Data.locationOf(session, "src").replaceAll("src$", "appended")));
    assertRows(1000, "appended WHERE a LIKE 'a1%'");
  }
}
