package io.propolis.estimates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.propolis.access.PolicyAuthorizer;
import io.propolis.api.Estimate;
import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.hive.EmbeddedSession;
import io.propolis.sandbox.hive.StatementException;
import io.propolis.sandbox.junit.HiveExtension;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.common.metrics.common.MetricsFactory;
import org.apache.hadoop.hive.common.metrics.metrics2.CodahaleMetrics;
import org.apache.hadoop.hive.common.metrics.metrics2.JmxMetricsReporter;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sampling keeps to its budget and to its user's rights, and a bad file costs only the estimate.
 */
@SuppressWarnings("NullAway.Init") // JUnit makes the folder.
class SamplingSafetyTest {
  @RegisterExtension static final HiveExtension HIVE = HiveExtension.withSetup(Data.SOURCE);

  private static final String DISTINCT = "SELECT DISTINCT usr FROM t";
  private static final String JOIN =
      "SELECT count(*) FROM t a JOIN t b ON a.id = b.id WHERE a.usr = 'x'";

  /** A new one for each test, so that nothing of it is cached. */
  @TempDir private Path folder;

  private EmbeddedSession session;
  private String database;

  /** Counts its calls. */
  @SuppressWarnings("deprecation") // The short way to write a function.
  public static class Spy extends UDF {
    static final AtomicInteger CALLS = new AtomicInteger();

    public boolean evaluate(String value) {
      return CALLS.incrementAndGet() > 0;
    }
  }

  @BeforeEach
  void createTable() throws Exception {
    session = HIVE.session();
    session.set("propolis.force", "false");
    database = session.execute("SELECT current_database()").lines().get(0);
    Hive hive = Hive.get();
    org.apache.hadoop.fs.Path source = hive.getTable(database, "source").getPath();
    FileSystem warehouse = source.getFileSystem(hive.getConf());
    Files.createDirectory(folder.resolve("t"));
    try (InputStream file = warehouse.open(warehouse.listStatus(source)[0].getPath())) {
      Files.copy(file, file());
    }
    session.execute(
        "CREATE EXTERNAL TABLE t %s STORED AS ORC LOCATION 'watched://%s/t'"
            .formatted(Data.COLUMNS, folder));
    WatchedFileSystem.reset();
  }

  @AfterEach
  void dropTable() {
    WatchedFileSystem.reset();
    PolicyAuthorizer.denied = Set.of();
    PolicyAuthorizer.transforms = Map.of();
    try (EmbeddedSession admin = EmbeddedHive.get().openSession()) {
      admin.execute("DROP TABLE " + database + ".t");
    }
  }

  private Path file() {
    return folder.resolve("t/data");
  }

  private String notes(String sql) {
    return Data.notes(session, sql);
  }

  private void assertNotes(String sql, String ending) {
    String notes = notes(sql);
    assertTrue(notes.endsWith(ending), notes);
  }

  @Test
  void secondStatementReadsNothing() {
    assertNotes(DISTINCT, "t: 300,000 rows; sampled usr");
    WatchedFileSystem.reset();
    assertNotes(DISTINCT, "t: 300,000 rows; sampled usr");
    assertEquals(Set.of(), WatchedFileSystem.OPENED);
  }

  @Test
  void smallStatementsAndPlainScansReadNothing() throws IOException {
    session.explainCbo("SELECT * FROM t WHERE usr LIKE 'a%' LIMIT 10");
    session.with(Map.of("propolis.sample", "false"), () -> session.explainCbo(JOIN));
    assertEquals(0, WatchedFileSystem.LISTINGS.get());
    Files.write(file(), new byte[1000]);
    assertEquals(List.of(), session.explainCbo(JOIN).estimated());
    assertEquals(Set.of(), WatchedFileSystem.OPENED);
  }

  @Test
  void budgetIsTheSameWithAWarmCache() {
    session.set("propolis.sample.megabytes", "1");
    String all = "SELECT DISTINCT hot, id, usr FROM t";
    String cold = notes(all + " WHERE usr LIKE '%1' OR visit = 3");
    assertTrue(cold.endsWith("the statement's budget of megabytes is spent"), cold);
    session.with(
        Map.of("propolis.sample.megabytes", "100"),
        () -> notes(all + " WHERE usr LIKE '%1' OR visit = 3"));
    assertEquals(cold, notes(all + " WHERE usr LIKE '%1' OR visit = 3"));
  }

  @Test
  void fiveThousandPartitionsCostEightListings() throws Exception {
    session.execute(
        "CREATE EXTERNAL TABLE many %s PARTITIONED BY (p INT) STORED AS ORC"
            .formatted(Data.COLUMNS));
    IMetaStoreClient client = Hive.get().getMSC();
    Table table = client.getTable(database, "many");
    // Dropping the partitions would take longer than the test.
    table.setDbName("default");
    table.setTableName("many_partitions");
    table.unsetId();
    client.createTable(table);
    List<Partition> batch = new ArrayList<>();
    for (int p = 0; p < 5_000; p++) {
      Path link = Files.createSymbolicLink(folder.resolve("p" + p), folder.resolve("t"));
      Map<String, String> sizes =
          new HashMap<>(
              Map.of("totalSize", "" + Files.size(file()), "DO_NOT_UPDATE_STATS", "true"));
      Partition partition =
          new Partition(
              Arrays.asList("" + p),
              "default",
              "many_partitions",
              0,
              0,
              table.getSd().deepCopy(),
              sizes);
      partition.getSd().setLocation("watched://" + link);
      batch.add(partition);
      if (batch.size() == 50) {
        client.add_partitions(batch);
        batch = new ArrayList<>();
      }
    }
    WatchedFileSystem.reset();
    Estimate[] found = new Estimate[2];
    Onlooker.watch(
        session,
        "SELECT DISTINCT usr FROM default.many_partitions",
        (plan, statistics) -> {
          found[0] = statistics.scannedRows(plan);
          found[1] = statistics.rows(plan);
        });
    assertEquals(5_000.0 * Data.ROWS, found[0].value(), 1e6);
    assertEquals(40_000, found[1].value(), 8_000);
    assertEquals(8, WatchedFileSystem.LISTINGS.get());
    assertEquals(8, WatchedFileSystem.OPENED.size());
    session.set("propolis.sample.files", "7");
    assertNotes("SELECT id FROM default.many_partitions WHERE p < 10", "budget of files is spent");
  }

  @Test
  void aMissedDeadlineReachesTheMetrics() throws Exception {
    HiveConf conf = new HiveConf();
    conf.set("hive.service.metrics.codahale.reporter.classes", JmxMetricsReporter.class.getName());
    MetricsFactory.init(conf);
    try {
      session.set("propolis.sample.seconds", "1");
      WatchedFileSystem.opening = new CountDownLatch(1);
      assertNotes(DISTINCT, "the deadline has passed");
      recover();
      var counters = ((CodahaleMetrics) MetricsFactory.getInstance()).getMetricRegistry();
      assertThat(counters.counter("propolis_sample_deadlines_missed").getCount()).isOne();
      assertThat(counters.counter("propolis_sample_micros").getCount()).isGreaterThan(999_999);
    } finally {
      MetricsFactory.close();
    }
  }

  @Test
  void hangingFileSystemHoldsUpOneStatement() throws InterruptedException {
    session.set("propolis.sample.seconds", "1");
    WatchedFileSystem.opening = new CountDownLatch(1);
    assertNotes(DISTINCT, "t: nothing, since the deadline has passed");
    assertNotes(DISTINCT, "watched: has yet to answer an earlier request");
    assertEquals(List.of("0"), session.execute(JOIN).lines());
    session.set("propolis.sample.seconds", "60");
    recover();
    session.set("propolis.sample.seconds", "1");
    WatchedFileSystem.listing = new CountDownLatch(1);
    assertNotes(DISTINCT, "t: nothing, since the deadline has passed");
    recover();
  }

  private void recover() throws InterruptedException {
    WatchedFileSystem.reset();
    while (notes(DISTINCT).endsWith("earlier request")) {
      Thread.sleep(10);
    }
    assertNotes(DISTINCT, "sampled usr");
  }

  @Test
  void readThatPassesTheDeadlineIsInterruptedAndItsThreadEnds() throws InterruptedException {
    session.set("propolis.sample.seconds", "1");
    WatchedFileSystem.sleeping = true;
    assertNotes(DISTINCT, "t: nothing, since the deadline has passed");
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().startsWith("propolis-sample")) {
        thread.join(60_000);
        assertFalse(thread.isAlive());
      }
    }
    session.set("propolis.sample.seconds", "60");
    recover();
  }

  @Test
  void cacheDoesNotOutliveAFilePermission() {
    assertNotes(DISTINCT, "sampled usr");
    WatchedFileSystem.forbidden = true;
    assertNotes(DISTINCT, "t: nothing, since reading failed with AccessControlException");
  }

  @Test
  void expressionThatMayRunOnAndOnIsNotRun() {
    for (String test :
        List.of(
            "usr RLIKE '(.*)*x'",
            "regexp_extract(usr, '(.*)*x', 0) = 'x'",
            "split(usr, '(.*)*x')[0] = 'x'",
            "parse_url(usr, 'QUERY', '(.*)*x') = 'x'",
            "usr LIKE concat(country, '%')",
            "concat(usr, usr, usr) LIKE '%e%e%e%e%e%e%e%x'",
            "replace(usr, 'e', usr) = 'x'",
            "round(cast(hot AS DOUBLE), 1000000000) = 7")) {
      Estimate rows = Onlooker.rows(session, "SELECT id FROM t WHERE " + test);
      assertTrue(rows.high() >= Data.ROWS, test + " gives " + rows);
    }
    Estimate rows = Onlooker.rows(session, "SELECT id FROM t WHERE usr LIKE '%x%y%'");
    assertTrue(rows.high() < 1000, rows.toString());
  }

  @Test
  void failingFileSystemCostsOnlyTheEstimate() {
    WatchedFileSystem.failing = true;
    assertNotes(DISTINCT, "t: nothing, since reading failed with IOException");
    assertEquals(List.of("0"), session.execute(JOIN).lines());
  }

  @Test
  void corruptFileCostsOnlyTheEstimate() throws IOException {
    byte[] bytes = Files.readAllBytes(file());
    Arrays.fill(bytes, 3, bytes.length - 2000, (byte) 0x7f);
    Files.write(file(), bytes);
    assertTrue(
        notes(DISTINCT).contains("t: 300,000 rows; not usr, since reading failed with"),
        notes(DISTINCT));
    Files.write(file(), new byte[100_000]);
    assertTrue(
        Data.notes(session.explainCbo(JOIN)).contains("t: nothing, since reading failed with"));
  }

  @Test
  void readsRunAsTheUserAndAreCachedForThatUserAlone() {
    notes(DISTINCT);
    WatchedFileSystem.reset();
    UserGroupInformation.createRemoteUser("analyst")
        .doAs((PrivilegedAction<String>) () -> notes(DISTINCT));
    assertEquals(Set.of("analyst"), WatchedFileSystem.USERS);
  }

  @Test
  void noFunctionOfTheUsersIsRun() {
    for (String name : List.of("spy", "soundex")) {
      session.execute("CREATE TEMPORARY FUNCTION %s AS '%s'".formatted(name, Spy.class.getName()));
      Estimate rows = Onlooker.rows(session, "SELECT id FROM t WHERE " + name + "(usr)");
      assertTrue(rows.high() > 10 * rows.low(), rows.toString());
    }
    assertNotes("SELECT id FROM t WHERE reflect2(usr, 'length') = 3", "t: 300,000 rows");
    assertEquals(0, Spy.CALLS.get());
  }

  @Test
  void grantsUnderSqlStandardAuthorizationHold() {
    notes(DISTINCT);
    session.execute("CREATE VIEW shown AS SELECT usr FROM t");
    try (EmbeddedSession owner = sqlStandard(System.getProperty("user.name"))) {
      owner.execute("GRANT SELECT ON shown TO USER reader");
    }
    WatchedFileSystem.reset();
    try (EmbeddedSession reader = sqlStandard("reader")) {
      session = reader;
      assertNotes(
          "SELECT DISTINCT usr FROM shown", "t: nothing, since the user may not read it directly");
      assertThrows(StatementException.class, () -> reader.explainCbo(JOIN));
      assertEquals(Set.of(), WatchedFileSystem.OPENED);
    }
    try (EmbeddedSession owner = sqlStandard(System.getProperty("user.name"))) {
      owner.execute("GRANT SELECT ON t TO USER reader");
    }
    try (EmbeddedSession reader = sqlStandard("reader")) {
      session = reader;
      assertNotes("SELECT DISTINCT usr FROM shown", "sampled usr");
    }
  }

  private EmbeddedSession sqlStandard(String user) {
    String security = "org.apache.hadoop.hive.ql.security.";
    return open(
        Map.of(
            "hive.security.authorization.enabled",
            "true",
            "hive.security.authorization.manager",
            security + "authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory",
            "hive.security.authenticator.manager",
            security + "SessionStateConfigUserAuthenticator",
            "user.name",
            user));
  }

  private EmbeddedSession open(Map<String, String> settings) {
    EmbeddedSession opened = EmbeddedHive.get().openLeanSession(settings);
    opened.execute("USE " + database);
    return opened;
  }

  @Test
  void deniedMaskedAndFilteredDataDoesNotShowThroughAPlan() {
    notes("SELECT DISTINCT usr, city FROM t");
    try (EmbeddedSession restricted =
        open(
            Map.of(
                "hive.security.authorization.enabled",
                "true",
                "hive.security.authorization.manager",
                PolicyAuthorizer.class.getName()))) {
      session = restricted;
      PolicyAuthorizer.denied = Set.of("t.usr");
      assertNotes(DISTINCT, "t: nothing, since the user may not read it directly");
      assertNotes(
          "SELECT DISTINCT usr, city FROM t", "not usr, since the user may not read it directly");
      assertFalse(Onlooker.rows(session, "SELECT id FROM t WHERE usr = 'secret1'").isReal());
      PolicyAuthorizer.denied = Set.of();
      PolicyAuthorizer.transforms = Map.of("t.usr", "substr(usr, 1, 2)");
      assertNotes(
          "SELECT DISTINCT city FROM t WHERE usr = 'se'",
          "sampled city; not usr, since a row filter or mask applies");
      PolicyAuthorizer.transforms = Map.of("t", "id < 10");
      assertNotes(DISTINCT, "t: nothing, since a row filter or mask applies");
      assertFalse(session.explainCbo(JOIN).fired().contains("GiveHiveEstimates"));
    }
  }
}
