package io.propolis.estimate.metastore;

import io.propolis.api.Estimate;
import io.propolis.estimate.model.Column;
import io.propolis.estimate.model.Sample;
import io.propolis.estimate.model.StatisticsSource;
import io.propolis.estimate.model.TableBounds;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.ColumnStatsList;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the partitions that a scan reads, and their statistics. */
final class HiveStatistics implements StatisticsSource {
  private static final Logger LOG = LoggerFactory.getLogger(HiveStatistics.class);

  private final HiveConf conf;
  private final PartitionLists partitionLists;
  private final Map<String, ColumnStatsList> originalColumnCache;
  private final PlanTables files;
  private final Map<String, TableFacts> tables = new HashMap<>();

  HiveStatistics(
      HiveConf conf,
      PartitionLists partitionLists,
      Map<String, ColumnStatsList> originalColumnCache,
      PlanTables files) {
    this.conf = conf;
    this.partitionLists = partitionLists;
    this.originalColumnCache = originalColumnCache;
    this.files = files;
  }

  @Override
  public long broadcastBytes() {
    return conf.getBoolean("hive.auto.convert.join", true)
        ? conf.getLongVar(ConfVars.HIVE_CONVERT_JOIN_NOCONDITIONAL_TASK_THRESHOLD)
        : 0;
  }

  @Override
  public TableFacts table(TableScan scan, RexNode filter) {
    String name = String.join(".", scan.getTable().getQualifiedName());
    if (scan instanceof HiveTableScan) {
      try {
        Optional<PrunedPartitionList> partitions = partitionLists.of((HiveTableScan) scan, filter);
        if (partitions.isPresent()) {
          return tables.computeIfAbsent(
              partitions.get().getKey().orElse(name),
              key -> estimates((HiveTableScan) scan, filter, partitions.get(), key));
        }
      } catch (HiveException | RuntimeException e) {
        LOG.debug("No statistics for {}", name, e);
      }
    }
    return new Unknown(name);
  }

  private TableFacts estimates(
      HiveTableScan scan, RexNode filter, PrunedPartitionList partitions, String key) {
    GatheredColumns gathered =
        new GatheredColumns(
            conf,
            PartitionedRead.tableOf(scan),
            partitions,
            () -> Optional.ofNullable(originalColumnCache.get(key)));
    boolean pruned =
        PartitionedRead.tableOf(scan).getHiveTableMD().isPartitioned()
            && PartitionedRead.pruner(scan, filter).isPresent();
    return new TableEstimates(scan, partitions, pruned, gathered, files);
  }

  private static final class Unknown implements TableFacts {
    private final String name;

    Unknown(String name) {
      this.name = name;
    }

    @Override
    public Estimate rows() {
      return Estimate.guess(1, name);
    }

    @Override
    public Column column(int index) {
      return Column.unknown(name);
    }

    @Override
    public boolean isPrunedBy(RexNode conjunct) {
      return false;
    }

    @Override
    public TableBounds bounds() {
      return TableBounds.ofRows(TableBounds.UNBOUNDED);
    }

    @Override
    public Optional<Sample> sample() {
      return Optional.empty();
    }
  }
}
