package io.propolis.estimate.sample;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.mapred.JobConf;

/** The configuration under which a task would scan one table. */
final class ScanSettings {
  /** The settings that decide which values a reader or a function gives. */
  private static final Pattern DECISIVE =
      Pattern.compile(
          "^(orc\\.(force|schema|tolerate|proleptic)\\.|parquet\\.column\\.|textinputformat\\."
              + "|hive\\.(parquet|avro|lazysimple|datetime|local\\.time|exec\\.default\\.partition)\\.)");

  /** A copy, since a late read may still use it while Hive changes the statement's. */
  final JobConf job;

  private final Map<String, String> decisive;

  /** As in Hive's tasks, a table's property counts only where the session has no such setting. */
  ScanSettings(Configuration statement, Table table) {
    job = new JobConf(statement);
    ColumnProjectionUtils.setReadAllColumns(job);
    setIfUnset(table.getParameters());
    setIfUnset(table.getSd().getSerdeInfo().getParameters());
    decisive = new TreeMap<>(job.getValByRegex(DECISIVE.pattern()));
  }

  private void setIfUnset(Map<String, String> properties) {
    properties.forEach(
        (name, value) -> {
          if (DECISIVE.matcher(name).find()) {
            job.setIfUnset(name, value);
          }
        });
  }

  /** Returns the part of a cache key that stands for these settings. */
  @Override
  public String toString() {
    return decisive.toString();
  }
}
