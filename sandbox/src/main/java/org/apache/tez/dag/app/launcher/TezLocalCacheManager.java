package org.apache.tez.dag.app.launcher;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.LocalResource;

/**
 * Stands in for Tez's class of this name, which in local mode copies hive-exec.jar for every task
 * and has no setting to stop it. Tasks run in this JVM, which has the jar, and the copying is over
 * half of a small query's time. If Tez's jar comes first on the classpath, only speed is lost.
 */
public final class TezLocalCacheManager {
  public TezLocalCacheManager(Map<String, LocalResource> resources, Configuration conf) {}

  public void localize() {}

  public void cleanup() {}
}
