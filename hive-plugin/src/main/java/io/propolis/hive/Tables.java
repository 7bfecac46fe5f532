package io.propolis.hive;

import io.propolis.api.Place;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.engine.stats.Estimator;
import io.propolis.engine.stats.StatisticsSource;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.PrunedPartitionList;

/** What one planning learns of its tables from the metastore. */
final class Tables {
  private final CurrentPlan plan = new CurrentPlan();
  private final StatisticsSource source;
  private final NullPartitions nullPartitions;
  private Statistics statistics;

  Tables(HiveConf conf, Context context, Map<String, PrunedPartitionList> partitions) {
    source =
        new MetastoreStatistics(
            conf,
            new PartitionLists(conf, partitions, plan),
            context.getOpContext().getColStatsCache());
    nullPartitions = new NullPartitions(conf, plan);
    statistics = new Estimator(source);
  }

  /** Follows planning to a place. Estimates start afresh, as more partitions may now be known. */
  void reach(Place place, RelNode root) {
    plan.reach(place, root);
    statistics = new Estimator(source);
  }

  Statistics statistics() {
    return statistics;
  }

  /** Returns whether the tables that a subtree scans may be rewritten over. */
  Verdict admit(RelNode subtree) {
    return nullPartitions.admit(subtree);
  }
}
