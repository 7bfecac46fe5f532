package io.propolis.rules.common;

import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Tells whether rules may rely on what tables declare, and Hive does not always enforce. */
final class Constraints {
  private Constraints() {}

  /** A statement can have a configuration of its own, which Hive's metastore client then holds. */
  static boolean areTrusted() {
    Hive client = Hive.getThreadLocal();
    return areTrustedIn(SessionState.getSessionConf())
        && (client == null || areTrustedIn(client.getConf()));
  }

  private static boolean areTrustedIn(HiveConf conf) {
    return conf.getBoolVar(HiveConf.ConfVars.HIVE_OPTIMIZE_CONSTRAINTS_JOIN);
  }
}
