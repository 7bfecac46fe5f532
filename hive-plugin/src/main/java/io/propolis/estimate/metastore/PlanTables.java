package io.propolis.estimate.metastore;

import io.propolis.api.Place;
import io.propolis.estimate.model.Estimator;
import io.propolis.estimate.model.StatisticsSource;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one planning learns of its tables, from the metastore and from their files. */
public final class PlanTables {
  private static final Logger LOG = LoggerFactory.getLogger(PlanTables.class);

  private final CurrentPlan plan = new CurrentPlan();
  private final IdentityHashMap<PrunedPartitionList, PartitionSet> setsByList =
      new IdentityHashMap<>();
  private final Sampler sampler;
  private final PartitionLists partitionLists;
  private final StatisticsSource source;
  private Estimator statistics;

  public PlanTables(
      HiveConf conf,
      Context context,
      Map<String, PrunedPartitionList> partitions,
      Sampler sampler) {
    this.sampler = sampler;
    partitionLists = new PartitionLists(conf, partitions, plan);
    source =
        new HiveStatistics(conf, partitionLists, context.getOpContext().getColStatsCache(), this);
    statistics = new Estimator(source);
  }

  /** Follows planning to a place. Estimates start afresh, as more partitions may now be known. */
  public void reach(Place place, RelNode root) {
    plan.reach(place, root);
    statistics = new Estimator(source);
  }

  public Estimator statistics() {
    return statistics;
  }

  /** Returns what the files of one of the plan's tables show. */
  public Optional<TableSample> tableSample(Table table, @Nullable PrunedPartitionList partitions) {
    return tableSample(partitionSetOf(table, partitions));
  }

  Optional<TableSample> tableSample(PartitionSet partitionSet) {
    return sampler.tableSample(partitionSet, this::partitionSets);
  }

  Optional<Listing> listAll(PartitionSet partitionSet) {
    return sampler.listAll(partitionSet);
  }

  PartitionSet partitionSetOf(Table table, @Nullable PrunedPartitionList partitions) {
    Supplier<List<String>> columns = () -> plan.columnsRead(table);
    return partitions == null
        ? new PartitionSet(table, null, columns)
        : setsByList.computeIfAbsent(partitions, list -> new PartitionSet(table, list, columns));
  }

  private List<PartitionSet> partitionSets() {
    List<PartitionSet> partitionSets = new ArrayList<>();
    for (HiveTableScan scan : plan.scans()) {
      try {
        partitionLists
            .of(scan, scan.getCluster().getRexBuilder().makeLiteral(true))
            .ifPresent(
                list ->
                    partitionSets.add(
                        partitionSetOf(PartitionedRead.tableOf(scan).getHiveTableMD(), list)));
      } catch (HiveException e) {
        LOG.debug("No partitions for {}", scan.getTable().getQualifiedName(), e);
      }
    }
    return partitionSets;
  }

  public CurrentPlan plan() {
    return plan;
  }
}
