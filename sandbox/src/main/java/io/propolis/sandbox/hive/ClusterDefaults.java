package io.propolis.sandbox.hive;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hive.conf.HiveConf;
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

  /** Settings of servers, remote file systems and security, whose defaults are also in the code. */
  private static final Pattern SERVICES =
      Pattern.compile(
          "(hive\\.(llap|server2|repl|druid|compactor|zookeeper|kudu|hbase|scheduled|cluster|test|service)"
              + "|fs\\.(s3a|azure|adl|abfss?|wasbs?|ftp|viewfs|gs|swift|AbstractFileSystem\\.(?!file))"
              + "|hadoop\\.(security|http|registry|zk|ssl|shell|kerberos)|ha|ipc|ftp|net|tfile|s3|seq|rpc"
              + "|yarn|mapreduce\\.(jobhistory|shuffle|client|job\\.(end-notification|speculative|encrypted-intermediate-data)))\\b.*");

  private ClusterDefaults() {}

  /** Also keeps the files out of the configurations that Tez makes later in this JVM. */
  static void removeFrom(HiveConf conf) {
    // These register the files when first used, and make every configuration load them again.
    List.of(new JobConf(), new YarnConfiguration(), new HdfsConfiguration())
        .forEach(Configuration::clear);
    defaultFiles().removeAll(FILES);
    conf.reloadConfiguration();
    for (Map.Entry<String, String> setting : conf) {
      String key = setting.getKey();
      if (SERVICES.matcher(key).matches() && isDefault(conf, key, setting.getValue())) {
        conf.unset(key);
      }
    }
  }

  private static boolean isDefault(HiveConf conf, String key, String value) {
    HiveConf.ConfVars known = HiveConf.getConfVars(key);
    return known == null
        ? String.join(",", conf.getPropertySources(key)).endsWith("-default.xml")
        : value.equals(known.getDefaultValue());
  }

  private static List<?> defaultFiles() {
    try {
      return (List<?>) FieldUtils.readStaticField(Configuration.class, "defaultResources", true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
