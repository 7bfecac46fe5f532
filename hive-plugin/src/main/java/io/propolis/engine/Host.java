package io.propolis.engine;

import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.conf.HiveConf;

/** What the engine asks of Hive about the statement being planned. */
public interface Host {
  /** Returns whether rewrites may touch this statement at all, given an early plan of it. */
  Verdict admitsRewrites(RelNode plan);

  /** Returns whether the tables that a subtree scans may be rewritten over. */
  Verdict admitsTablesOf(RelNode subtree);

  /** Returns whether a union in place of one operator would have to be shuffled for a write. */
  boolean wouldShuffleUnion(RelNode plan, RelNode operator);

  /** Returns the rules of Hive's {@code ppd} phase; none until Hive has assembled them. */
  List<RelOptRule> pushDownRules();

  /** Returns the statement's configuration. */
  HiveConf conf();

  /** Returns estimates for this statement's plans. */
  Statistics statistics();
}
