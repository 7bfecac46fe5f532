package io.propolis.rules.repair.join;

import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;

/**
 * Keeps a left join from becoming an anti join if a conjunct of its condition reads only the left
 * side, as in {@code ON a.id = b.id AND a.k = 1}, or the same in {@code NOT EXISTS}.
 *
 * <p>A row that fails such a conjunct has no partner, so an anti join must return it. Hive's
 * translation to operators makes the conjunct a filter on the left input, which drops the row.
 */
public final class RepairAntiJoinCondition extends AntiJoinGuard {
  @Override
  public String ticket() {
    return "HIVE-29175";
  }

  @Override
  public String fixedIn() {
    return "4.2";
  }

  @Override
  public String summary() {
    return "Refuses an anti join whose condition has a part that reads only the left side";
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Join join = call.rel(2);
    return RelOptUtil.conjunctions(join.getCondition()).stream()
        .allMatch(
            conjunct -> Expressions.columns(conjunct).length() > Subplans.width(join.getLeft()));
  }
}
