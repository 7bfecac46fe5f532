package io.propolis.estimate.metastore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.PartitionIterable;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.parse.ColumnStatsList;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.stats.StatsUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads gathered column statistics without going through {@link RelOptHiveTable}, which would count
 * missing ones against the statement and remember unpruned partitions.
 */
final class GatheredColumns {
  private static final Logger LOG = LoggerFactory.getLogger(GatheredColumns.class);

  /**
   * Asking for a column costs a call to the metastore, so a table this narrow is asked for whole.
   */
  private static final int NARROW_TABLE = 64;

  private final HiveConf conf;
  private final RelOptHiveTable table;
  private final PrunedPartitionList partitions;
  private final Supplier<Optional<ColumnStatsList>> originalCache;
  private final Map<String, Optional<ColStatistics>> fetched = new HashMap<>();

  GatheredColumns(
      HiveConf conf,
      RelOptHiveTable table,
      PrunedPartitionList partitions,
      Supplier<Optional<ColumnStatsList>> originalCache) {
    this.conf = conf;
    this.table = table;
    this.partitions = partitions;
    this.originalCache = originalCache;
  }

  /** Returns nothing in place of Hive's guess. */
  Optional<ColStatistics> of(String column) {
    return find(column).filter(statistics -> !statistics.isEstimated());
  }

  ColStatistics ofPartitionColumn(ColumnInfo column) {
    return StatsUtils.getColStatsForPartCol(
        column, new PartitionIterable(partitions.getNotDeniedPartns()), conf);
  }

  private Optional<ColStatistics> find(String column) {
    ColumnStatsList original = originalCache.get().orElse(null);
    if (original != null && original.getColStats().containsKey(column)) {
      return Optional.ofNullable(original.getColStats().get(column));
    }
    if (!fetched.containsKey(column)) {
      List<ColumnInfo> all = table.getNonPartColumns();
      fetch(
          all.size() <= NARROW_TABLE && !table.getHiveTableMD().isPartitioned()
              ? all.stream().map(ColumnInfo::getInternalName).collect(Collectors.toList())
              : Collections.singletonList(column));
    }
    return fetched.getOrDefault(column, Optional.empty());
  }

  private void fetch(List<String> columns) {
    columns.forEach(column -> fetched.put(column, Optional.empty()));
    try {
      List<ColStatistics> found =
          StatsUtils.collectStatistics(
                  conf,
                  partitions,
                  table.getHiveTableMD(),
                  table.getNonPartColumns(),
                  new ArrayList<>(columns),
                  new ColumnStatsList(),
                  new ArrayList<>(columns),
                  true)
              .getColumnStats();
      if (found != null) {
        found.forEach(column -> fetched.put(column.getColumnName(), Optional.of(column)));
      }
    } catch (HiveException | RuntimeException e) {
      LOG.debug("No column statistics for {}", table.getName(), e);
    }
  }
}
