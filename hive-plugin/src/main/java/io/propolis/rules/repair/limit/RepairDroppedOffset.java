package io.propolis.rules.repair.limit;

import io.propolis.api.Phase;
import io.propolis.api.RuleGuard;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveSortLimitRemoveRule;

/**
 * Keeps the OFFSET of a LIMIT over few rows, as in {@code SELECT count(*) FROM t LIMIT 1 OFFSET 1}.
 * Hive removes a limit whose input cannot have more rows than it allows, and its offset with it.
 */
public final class RepairDroppedOffset implements RuleGuard {
  @Override
  public String summary() {
    return "Keeps the OFFSET of a LIMIT that allows all rows of its input";
  }

  @Override
  public Phase phase() {
    return Phase.LIMIT;
  }

  @Override
  public boolean guards(RelOptRule rule) {
    return rule instanceof HiveSortLimitRemoveRule;
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Sort sort = call.rel(0);
    return sort.offset == null || RexLiteral.intValue(sort.offset) == 0;
  }
}
