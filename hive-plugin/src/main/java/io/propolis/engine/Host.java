package io.propolis.engine;

import io.propolis.api.Place;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.conf.HiveConf;

/** What the engine asks of Hive about the statement being planned. */
public interface Host {
  /** Returns whether a rewrite at some place may replace a subtree of the plan, or why not. */
  Verdict admitsRewrite(Place place, RelNode plan, RelNode subtree);

  /** Returns whether a union in place of one operator would have to be shuffled for a write. */
  boolean wouldShuffleUnion(RelNode plan, RelNode operator);

  /** Returns the rules of Hive's {@code ppd} phase; none until Hive has assembled them. */
  List<RelOptRule> pushDownRules();

  /** Returns the statement's configuration. */
  HiveConf conf();

  /** Returns estimates for this statement's plans. */
  Statistics statistics();

  /** Returns whether a rewrite may count on Hive to compute equal joins once. */
  boolean sharesWork();
}
