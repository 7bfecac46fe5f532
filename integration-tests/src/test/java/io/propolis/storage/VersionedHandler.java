package io.propolis.storage;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.SnapshotContext;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsData;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.LongColumnStatsData;
import org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.stats.Partish;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.lib.NullOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * A read-only table of INT columns with snapshots, which Hive asks for as it asks Iceberg. The
 * property {@code rows.current} holds its rows, and {@code rows.NAME} those of a version, a ref
 * such as {@code branch_b}, or the time {@code past}, which stands for any.
 */
public final class VersionedHandler extends DefaultStorageHandler {
  private static final String ROWS = "rows.";

  /** Reads the snapshot that Hive has put in the job. */
  public static final class Format extends LiteralRows {
    @Override
    String rows(JobConf job) {
      boolean timed = job.getLong(TableScanDesc.AS_OF_TIMESTAMP, -1) != -1;
      return job.get(
          key(job.get(TableScanDesc.AS_OF_VERSION), job.get(TableScanDesc.SNAPSHOT_REF), timed));
    }
  }

  private static String key(@Nullable String version, @Nullable String ref, boolean timed) {
    return ROWS
        + Stream.of(version, ref)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(timed ? "past" : "current");
  }

  @Override
  public Class<Format> getInputFormatClass() {
    return Format.class;
  }

  /** Drops what is written, such as the rows of a materialized view. */
  @Override
  public Class<? extends OutputFormat<?, ?>> getOutputFormatClass() {
    return Discard.class;
  }

  /** Writes nothing. */
  public static final class Discard extends NullOutputFormat<Object, Object> {}

  @Override
  public void configureInputJobProperties(TableDesc table, Map<String, String> job) {
    table.getProperties().stringPropertyNames().stream()
        .filter(key -> key.startsWith(ROWS))
        .forEach(key -> job.put(key, table.getProperties().getProperty(key)));
  }

  @Override
  public boolean isTimeTravelAllowed() {
    return true;
  }

  @Override
  public boolean areSnapshotsSupported() {
    return true;
  }

  @Override
  public SnapshotContext getCurrentSnapshotContext(Table table) {
    return new SnapshotContext(1);
  }

  @Override
  public boolean isTableMetaRefSupported() {
    return true;
  }

  @Override
  public Table checkAndSetTableMetaRef(Table table, String ref) {
    table.setSnapshotRef(ref);
    return table;
  }

  @Override
  public boolean canProvideBasicStatistics() {
    return true;
  }

  @Override
  public Map<String, String> getBasicStatistics(Partish table) {
    return Map.of("numRows", "3", "totalSize", "24", "rawDataSize", "24");
  }

  @Override
  public boolean canProvideColStatistics(Table table) {
    return true;
  }

  @Override
  public List<ColumnStatisticsObj> getColStatistics(Table table) {
    String rows =
        table.getProperty(
            key(table.getAsOfVersion(), table.getSnapshotRef(), table.getAsOfTimestamp() != null));
    return IntStream.range(0, table.getCols().size())
        .mapToObj(
            i -> new ColumnStatisticsObj(table.getCols().get(i).getName(), "int", of(rows, i)))
        .toList();
  }

  /** The form that Hive 4.2 calls. */
  public List<ColumnStatisticsObj> getColStatistics(Table table, List<String> columns) {
    return getColStatistics(table);
  }

  private static ColumnStatisticsData of(String rows, int column) {
    IntSummaryStatistics values =
        Stream.of(rows.split(" "))
            .mapToInt(row -> Integer.parseInt(row.split(",", -1)[column]))
            .distinct()
            .summaryStatistics();
    LongColumnStatsData statistics = new LongColumnStatsData(0, values.getCount());
    statistics.setLowValue(values.getMin());
    statistics.setHighValue(values.getMax());
    return ColumnStatisticsData.longStats(statistics);
  }
}
