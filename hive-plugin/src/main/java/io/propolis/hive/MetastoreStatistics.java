package io.propolis.hive;

import io.propolis.api.Estimate;
import io.propolis.engine.stats.Column;
import io.propolis.engine.stats.StatisticsSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Partition;
import org.apache.hadoop.hive.ql.metadata.PartitionIterable;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.ColumnStatsList;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.apache.hadoop.hive.ql.parse.SemanticAnalyzer;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.stats.BasicStats;
import org.apache.hadoop.hive.ql.stats.Partish;
import org.apache.hadoop.hive.ql.stats.StatsUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads gathered statistics without going through {@link RelOptHiveTable}, which would count
 * missing ones against the statement and remember unpruned partitions.
 */
final class MetastoreStatistics implements StatisticsSource {
  private static final Logger LOG = LoggerFactory.getLogger(MetastoreStatistics.class);

  /** What Hive's size estimates add to the characters of a string. */
  private static final double STRING_OVERHEAD = 84;

  /**
   * Asking for a column costs a call to the metastore, so a table this narrow is asked for whole.
   */
  private static final int NARROW_TABLE = 64;

  private final HiveConf conf;
  private final PartitionLists partitionLists;
  private final Map<String, ColumnStatsList> hivesColumnCache;
  private final Map<String, TableFacts> tables = new HashMap<>();

  MetastoreStatistics(
      HiveConf conf, PartitionLists partitionLists, Map<String, ColumnStatsList> hivesColumnCache) {
    this.conf = conf;
    this.partitionLists = partitionLists;
    this.hivesColumnCache = hivesColumnCache;
  }

  @Override
  public long broadcastBytes() {
    return conf.getBoolean("hive.auto.convert.join", true)
        ? conf.getLongVar(ConfVars.HIVE_CONVERT_JOIN_NOCONDITIONAL_TASK_THRESHOLD)
        : 0;
  }

  @Override
  public TableFacts table(TableScan scan, RexNode filter) {
    if (scan instanceof HiveTableScan) {
      try {
        Optional<PrunedPartitionList> partitions = partitionLists.of((HiveTableScan) scan, filter);
        if (partitions.isPresent()) {
          RelOptHiveTable table = (RelOptHiveTable) scan.getTable();
          String key = partitions.get().getKey().orElse(table.getName());
          return tables.computeIfAbsent(key, unused -> new Gathered(table, partitions.get(), key));
        }
      } catch (HiveException | RuntimeException e) {
        LOG.debug("No statistics for {}", scan.getTable().getQualifiedName(), e);
      }
    }
    return new TableFacts() {
      @Override
      public Estimate rows() {
        return Estimate.guess(1);
      }

      @Override
      public Column column(int index) {
        return Column.unknown();
      }
    };
  }

  /** The statistics of a table, or of some of its partitions. */
  private final class Gathered implements TableFacts {
    private final RelOptHiveTable table;
    private final PrunedPartitionList partitions;
    private final String key;
    private final Estimate rows;
    private final Map<String, Optional<ColStatistics>> fetched = new HashMap<>();

    Gathered(RelOptHiveTable table, PrunedPartitionList partitions, String key) {
      this.table = table;
      this.partitions = partitions;
      this.key = key;
      Table metadata = table.getHiveTableMD();
      if (metadata.getTableName().equals(SemanticAnalyzer.DUMMY_TABLE)) {
        rows = Estimate.real(1);
      } else if (metadata.isPartitioned() && !metadata.isNonNative()) {
        rows =
            partitions.getNotDeniedPartns().stream()
                .map(partition -> rowsOf(Partish.buildFor(metadata, partition)))
                .reduce(Estimate.real(0), Estimate::plus);
      } else {
        rows = rowsOf(Partish.buildFor(metadata));
      }
    }

    /** A count of 0 is also what a table shows whose files were never counted. */
    private Estimate rowsOf(Partish part) {
      long count = new BasicStats(part).getNumRows();
      return count > 0 ? Estimate.real((double) count) : Estimate.guess(1);
    }

    @Override
    public Estimate rows() {
      return rows;
    }

    @Override
    public Column column(int index) {
      if (!rows.isReal()) {
        return Column.unknown();
      }
      ColumnInfo partitionColumn = table.getPartColInfoMap().get(index);
      if (partitionColumn != null) {
        List<Partition> parts = partitions.getNotDeniedPartns();
        Column column =
            convert(
                StatsUtils.getColStatsForPartCol(
                    partitionColumn, new PartitionIterable(parts), conf));
        return PartitionGaps.median(partitionColumn, parts).map(column::withGap).orElse(column);
      }
      return Optional.ofNullable(table.getNonPartColInfoMap().get(index))
          .flatMap(column -> find(column.getInternalName()))
          .filter(statistics -> !statistics.isEstimated())
          .map(this::convert)
          .orElseGet(Column::unknown);
    }

    private Optional<ColStatistics> find(String column) {
      ColumnStatsList hives = hivesColumnCache.get(key);
      if (hives != null && hives.getColStats().containsKey(column)) {
        return Optional.ofNullable(hives.getColStats().get(column));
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

    private Column convert(ColStatistics column) {
      long distinct = column.getCountDistint();
      ColStatistics.Range range = column.getRange();
      boolean text = column.getColumnType().matches("string|(var)?char.*");
      return new Column(
          distinct > 0 ? Estimate.real((double) distinct) : Estimate.guess(1),
          Estimate.real((double) Math.max(0, column.getNumNulls())).per(rows).min(Estimate.real(1)),
          bound(range == null ? null : range.minValue),
          bound(range == null ? null : range.maxValue),
          column.getAvgColLen() + (text ? STRING_OVERHEAD : 0));
    }

    private Estimate bound(@Nullable Number value) {
      return value == null ? Estimate.guess(0) : Estimate.real(value.doubleValue());
    }
  }
}
