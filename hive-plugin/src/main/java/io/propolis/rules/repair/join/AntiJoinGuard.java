package io.propolis.rules.repair.join;

import io.propolis.api.Phase;
import io.propolis.api.RuleGuard;
import org.apache.calcite.plan.RelOptRule;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveAntiSemiJoinRule;

/** Reviews Hive's conversion of a projection over a filter over a left join to an anti join. */
abstract class AntiJoinGuard implements RuleGuard {
  @Override
  public final Phase phase() {
    return Phase.ANTI_JOIN;
  }

  @Override
  public final boolean guards(RelOptRule rule) {
    return rule instanceof HiveAntiSemiJoinRule;
  }
}
