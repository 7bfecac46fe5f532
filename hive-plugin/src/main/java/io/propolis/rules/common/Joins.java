package io.propolis.rules.common;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.TraitsUtil;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveAntiJoin;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveJoin;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveSemiJoin;

/** Builds joins just as they are given, where {@code RelBuilder} would reshape the condition. */
public final class Joins {
  private Joins() {}

  /** Returns Hive's operator for a join of any type. */
  public static RelNode of(JoinRelType type, RelNode left, RelNode right, RexNode condition) {
    RelOptCluster cluster = left.getCluster();
    RelTraitSet traits = TraitsUtil.getDefaultTraitSet(cluster);
    switch (type) {
      case SEMI:
        return HiveSemiJoin.getSemiJoin(cluster, traits, left, right, condition);
      case ANTI:
        return HiveAntiJoin.getAntiJoin(cluster, traits, left, right, condition);
      default:
        return HiveJoin.getJoin(cluster, left, right, condition, type);
    }
  }
}
