package io.propolis.sandbox.hive;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.TezConfigurationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The default settings of HDFS, YARN and other services that only a cluster runs. They are most
 * settings, which Hive and Tez copy many times for each vertex: much of the time that a tiny query
 * takes.
 */
final class ClusterDefaults {
  private static final List<String> FILES =
      List.of("hdfs-default.xml", "hdfs-rbf-default.xml", "yarn-default.xml");

  /**
   * Settings of servers, remote file systems and security, in the files that remain and in Hive.
   */
  private static final Pattern SERVICES =
      Pattern.compile(
          "(hive\\.(llap|server2(?!\\.materializedviews)|repl|druid|compactor|zookeeper|scheduled|test|service)"
              + "|fs\\.(s3a|azure|adl|abfss?|wasbs?|ftp|viewfs|gs|AbstractFileSystem\\.(?!file)\\w+)"
              + "|hadoop\\.(security|http|registry|zk|ssl|shell|kerberos)|ha|ipc|ftp|net|tfile|rpc|dfs"
              + "|yarn|mapreduce\\.(jobhistory|shuffle|client))\\..*");

  private ClusterDefaults() {}

  /** Also keeps the files out of the configurations that Tez makes later in this JVM. */
  static void removeFrom(HiveConf conf) {
    // These register the files when first used, and make every configuration load them again.
    List.of(new JobConf(), new YarnConfiguration(), new HdfsConfiguration())
        .forEach(Configuration::clear);
    try {
      ((List<?>) FieldUtils.readStaticField(Configuration.class, "defaultResources", true))
          .removeAll(FILES);
      removeServices(conf);
      // Hive starts the settings of every vertex from these.
      removeServices(
          (Configuration)
              FieldUtils.readStaticField(TezConfigurationFactory.class, "defaultConf", true));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Replaces the configuration's files, since a setting that is only unset comes back from them.
   */
  private static void removeServices(Configuration conf) throws IllegalAccessException {
    conf.reloadConfiguration();
    Configuration kept = new Configuration(false);
    for (Map.Entry<String, String> setting : conf) {
      if (!isServiceDefault(conf, setting.getKey(), setting.getValue())) {
        kept.set(setting.getKey(), setting.getValue());
      }
    }
    ((List<?>) FieldUtils.readField(conf, "resources", true)).clear();
    ((Map<?, ?>) FieldUtils.readField(conf, "updatingResource", true)).clear();
    FieldUtils.writeField(conf, "loadDefaults", false, true);
    conf.addResource(kept);
    conf.reloadConfiguration();
  }

  private static boolean isServiceDefault(Configuration conf, String key, String value) {
    HiveConf.ConfVars known = HiveConf.getConfVars(key);
    return SERVICES.matcher(key).matches()
        && (known == null
            ? Arrays.toString(conf.getPropertySources(key)).endsWith("-default.xml]")
            : value.equals(known.getDefaultValue()));
  }
}
