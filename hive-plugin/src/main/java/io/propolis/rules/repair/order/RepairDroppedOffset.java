package io.propolis.rules.repair.order;

import io.propolis.api.Phase;
import io.propolis.api.RepairGuard;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveSortLimitRemoveRule;

/**
 * Keeps the OFFSET of a LIMIT over few rows, as in {@code SELECT count(*) FROM t LIMIT 1 OFFSET 1}.
 * Hive removes a limit whose input cannot have more rows than it allows, and its offset with it.
 */
public final class RepairDroppedOffset extends RepairGuard {
  /** Creates the guard. */
  public RepairDroppedOffset() {
    super(
        Phase.LIMIT,
        rule -> rule instanceof HiveSortLimitRemoveRule,
        "Keeps the OFFSET of a LIMIT that allows all rows of its input");
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Sort sort = call.rel(0);
    return sort.offset == null || RexLiteral.intValue(sort.offset) == 0;
  }
}
