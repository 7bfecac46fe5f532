package io.propolis.sandbox.hive;

import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The default settings of HDFS and YARN, which only a cluster runs. They are over a third of all
 * settings, which Hive and Tez copy many times for each vertex: much of the time that a tiny query
 * takes.
 */
final class ClusterDefaults {
  private static final List<String> FILES =
      List.of("hdfs-default.xml", "hdfs-rbf-default.xml", "yarn-default.xml");

  private ClusterDefaults() {}

  /** Also keeps the files out of the configurations that Tez makes later in this JVM. */
  static void removeFrom(HiveConf conf) {
    // These register the files when first used, and make every configuration load them again.
    List.of(new JobConf(), new YarnConfiguration(), new HdfsConfiguration())
        .forEach(Configuration::clear);
    defaultFiles().removeAll(FILES);
    conf.reloadConfiguration();
  }

  private static List<?> defaultFiles() {
    try {
      return (List<?>) FieldUtils.readStaticField(Configuration.class, "defaultResources", true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
