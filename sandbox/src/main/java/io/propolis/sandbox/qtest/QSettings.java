package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedHive;
import java.util.HashMap;
import java.util.Map;

/** The settings of Hive's LLAP-local test driver, less LLAP, which needs daemons. */
public final class QSettings {
  static final String TIME_ZONE = "US/Pacific";

  private static final String HOOKS = "org.apache.hadoop.hive.ql.hooks.";

  private QSettings() {}

  /** For the sessions that load and drop tables too. */
  public static Map<String, String> ofDriver() {
    Map<String, String> settings = new HashMap<>();
    settings.put("hive.in.test", "true");
    settings.put("hive.in.tez.test", "true");
    settings.put("hive.explain.user", "false");
    settings.put("hive.auto.convert.join", "false");
    settings.put("hive.stats.fetch.column.stats", "true");
    settings.put("hive.stats.fetch.bitvector", "true");
    settings.put("hive.join.inner.residual", "true");
    settings.put("hive.strict.timestamp.conversion", "false");
    settings.put("hive.txn.xlock.ctas", "false");
    settings.put("hive.session.silent", "true");
    return settings;
  }

  /** For a session in which a rule's failure fails the statement, and some tables are read-only. */
  public static Map<String, String> ofStrictDriver(String readOnlyTables) {
    System.setProperty("test.src.tables", readOnlyTables);
    Map<String, String> settings = ofDriver();
    settings.put("propolis.strict", "true");
    settings.put("hive.exec.pre.hooks", HOOKS + "EnforceReadOnlyTables");
    return settings;
  }

  static Map<String, String> common(Suite suite) {
    Map<String, String> settings = ofDriver();
    settings.put("test.data.dir", suite.dataDirectory().toString());
    return settings;
  }

  static Map<String, String> forFile(Suite suite, QFile file) {
    Map<String, String> settings = common(suite);
    settings.put("propolis.strict", "true");
    settings.put("hive.lineage.statement.filter", "ALL");
    settings.put(
        "hive.exec.pre.hooks", HOOKS + "PreExecutePrinter," + HOOKS + "EnforceReadOnlyTables");
    settings.put("hive.exec.post.hooks", HOOKS + "PostExecutePrinter");
    if (!file.arguments("transactional").isEmpty()) {
      settings.putAll(EmbeddedHive.TRANSACTIONAL);
    }
    return settings;
  }
}
