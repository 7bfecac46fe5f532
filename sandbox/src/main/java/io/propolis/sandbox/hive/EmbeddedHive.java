package io.propolis.sandbox.hive;

import io.propolis.sandbox.io.InputException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hive.common.util.HiveVersionInfo;
import org.apache.logging.log4j.core.config.Configurator;
import org.jspecify.annotations.Nullable;

/**
 * A real Hive in this JVM: a Derby metastore and Tez in local mode, configured by {@code
 * conf/hive-site.xml}. Hive keeps much in static fields, so there is one, and it lasts until the
 * JVM exits.
 *
 * <p>Tez prints to the standard streams, so starting sends {@code System.out} and {@code
 * System.err} to the log. A command writes to its picocli {@code CommandLine}'s streams.
 */
public final class EmbeddedHive {
  /** The settings of a session that can use ACID tables. */
  public static final Map<String, String> TRANSACTIONAL =
      Map.of(
          "hive.support.concurrency", "true",
          "hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");

  /** Whoever compares two plans sets it to false: a cached result would hide their difference. */
  public static final String RESULTS_CACHE = "hive.query.results.cache.enabled";

  /** The launcher puts it on the class path under {@code --cluster}. */
  private static final @Nullable URL CLUSTER_SITE =
      EmbeddedHive.class.getResource("/cluster-site.xml");

  private static @Nullable EmbeddedHive running;

  private final Workspace workspace;
  private final Path store;
  private final HiveConf defaults;

  private EmbeddedHive(@Nullable Path persistentStore) throws IOException, SQLException {
    workspace = Workspace.create(directory());
    store = persistentStore == null ? workspace.scratch() : persistentStore;
    redirectOutput();
    System.setProperty("propolis.sandbox.scratch", workspace.scratch().toString());
    QuickLocalFileSystem.mountWarehouse(store.resolve("warehouse").toFile());
    // Last of Hadoop's hooks, since the others still write there.
    ShutdownHookManager.get().addShutdownHook(workspace::removeScratch, Integer.MIN_VALUE / 2);
    // The metastore has more distinct statements than the 100 that Derby keeps compiled.
    System.setProperty("derby.language.statementCacheSize", "2000");
    String database = persistentStore == null ? "memory:metastore" : store + "/metastore";
    String metastoreUrl = "jdbc:derby:" + database + ";create=true";
    MetastoreSchema.createTransactionTables(metastoreUrl);
    HiveConf.setHiveSiteLocation(writeSite(metastoreUrl));
    defaults = new HiveConf();
    MetastoreSchema.createModelTables(defaults);
  }

  /** The Hive of this JVM. If none runs yet, starts one whose tables last until the JVM exits. */
  public static synchronized EmbeddedHive get() {
    return running == null ? start(null) : running;
  }

  /** Starts the Hive of this JVM on tables kept in a folder, which one JVM can use at a time. */
  public static synchronized EmbeddedHive persistent(Path folder) {
    if (CLUSTER_SITE != null) {
      throw new InputException(
          "--cluster keeps no tables between runs, so it cannot use " + folder);
    }
    Path store = folder.toAbsolutePath().normalize();
    if (running == null) {
      return start(store);
    }
    if (!running.store.equals(store)) {
      throw new IllegalStateException("This JVM's Hive already runs on " + running.store);
    }
    return running;
  }

  private static EmbeddedHive start(@Nullable Path store) {
    try {
      EmbeddedHive hive = new EmbeddedHive(store);
      try (HiveSession session = hive.openSession()) {
        session.execute("SHOW DATABASES");
      }
      running = hive;
      return hive;
    } catch (IOException e) {
      throw new InputException("Cannot start Hive in " + directory() + ": " + e, e);
    } catch (SQLException e) {
      throw new InputException(
          "Cannot open the warehouse %s. Is another process using it? %s"
              .formatted(store, ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
  }

  /** The sandbox's own folder, {@code .sandbox}. */
  public static Path directory() {
    return Path.of(System.getProperty("propolis.sandbox.dir", ".sandbox"))
        .toAbsolutePath()
        .normalize();
  }

  /** The version of the Hive on the classpath, such as {@code 4.1.0}. */
  public static String version() {
    return HiveVersionInfo.getVersion();
  }

  public EmbeddedSession openSession() {
    return openSession(Map.of());
  }

  /** Opens a session with settings in place from its start, even those that SET refuses. */
  public EmbeddedSession openSession(Map<String, String> settings) {
    HiveConf conf = newConf();
    settings.forEach(conf::set);
    return new EmbeddedSession(conf, false);
  }

  /**
   * Opens a session that compares many tiny queries. It has no results cache, and fewer settings
   * for Hive and local Tez to copy.
   */
  public EmbeddedSession openLeanSession(Map<String, String> settings) {
    HiveConf conf = newConf();
    if (CLUSTER_SITE == null) {
      ClusterDefaults.removeFrom(conf);
    }
    conf.setBoolean(RESULTS_CACHE, false);
    settings.forEach(conf::set);
    return new EmbeddedSession(conf, CLUSTER_SITE == null);
  }

  /** A copy of the settings that a session starts with; enough to open a metastore client. */
  public HiveConf newConf() {
    return new HiveConf(defaults);
  }

  public Path logFile() {
    return workspace.log();
  }

  /** A folder for temporary files, removed when the JVM exits. */
  public Path scratchDirectory() {
    return workspace.scratch();
  }

  private void redirectOutput() throws IOException {
    System.setProperty("propolis.sandbox.log", workspace.log().toString());
    System.setProperty("log4j2.configurationFile", resource("log4j2.properties").toString());
    System.setProperty("derby.stream.error.field", "java.lang.System.err");
    OutputStream file = new FileOutputStream(workspace.log().toFile(), true);
    PrintStream log = new PrintStream(file, true, StandardCharsets.UTF_8);
    System.setOut(log);
    System.setErr(log);
    // A class of Hive's may have started the logging already.
    Configurator.reconfigure();
  }

  /** One file with all the settings, because Hive reads its site file again in many places. */
  private URL writeSite(String metastoreUrl) throws IOException {
    Configuration site = new Configuration(false);
    site.addResource(resource("embedded-site.xml"));
    String home = System.getProperty("propolis.home");
    site.addResource(
        home == null
            ? resource("/hive-site.xml")
            : Path.of(home, "conf", "hive-site.xml").toUri().toURL());
    try {
      // The first use parses the files.
      site.set("hive.metastore.warehouse.dir", QuickLocalFileSystem.WAREHOUSE);
    } catch (RuntimeException e) {
      throw new InputException(
          "Cannot read hive-site.xml: " + ExceptionUtils.getRootCauseMessage(e), e);
    }
    if (CLUSTER_SITE != null) {
      Configuration cluster = new Configuration(false);
      cluster.addResource(CLUSTER_SITE);
      cluster.forEach(entry -> site.set(entry.getKey(), entry.getValue()));
    }
    // The file starts a server in shadow mode; a sandbox is there to show the plugin at work.
    site.set("propolis.mode", "on");
    site.set("javax.jdo.option.ConnectionURL", metastoreUrl);
    // The metastore's own configurations read system properties, but not this file.
    System.setProperty("javax.jdo.option.ConnectionURL", metastoreUrl);
    Path file = workspace.scratch().resolve("hive-site.xml");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
    return file.toUri().toURL();
  }

  private static URL resource(String name) {
    return Objects.requireNonNull(EmbeddedHive.class.getResource(name), name);
  }
}
