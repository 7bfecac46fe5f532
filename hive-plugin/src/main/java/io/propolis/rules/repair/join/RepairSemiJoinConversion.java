package io.propolis.rules.repair.join;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RepairGuard;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.SqlKind;
import org.apache.hadoop.hive.ql.optimizer.calcite.CalciteSemanticException;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveSemiJoinRule;

/**
 * Reviews how Hive simplifies a join with an aggregate of which nothing is selected: an inner join
 * becomes a semi join with the aggregate's input, and a left join is dropped. That is wrong
 *
 * <ul>
 *   <li>for {@code <=>}, which the semi join gets as {@code =};
 *   <li>if the aggregate is the preserved side of the left join, where Hive returns the other side
 *       as it is;
 *   <li>for grouping sets, whose keys are not unique;
 *   <li>for a global aggregate, which has a row even if its input has none.
 * </ul>
 */
public final class RepairSemiJoinConversion extends RepairGuard {
  /** Creates the guard. */
  public RepairSemiJoinConversion() {
    super(
        Phase.POST_JOIN,
        rule -> rule.getClass().getName().startsWith(HiveSemiJoinRule.class.getName() + "$"),
        "Refuses to drop or reduce a join with an aggregate where that changes the rows");
  }

  /**
   * The rule takes its own new aggregate for one, even where the builder found it needless. And
   * when it swaps the inputs, the keys get the types of the columns that were in their places.
   */
  @Override
  public boolean absorbs(RuntimeException failure) {
    return failure instanceof ClassCastException
        || failure.getCause() instanceof CalciteSemanticException;
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Join join = call.rel(1);
    boolean aggregateIsLeft = call.getRule().toString().endsWith("SwapInputs");
    Aggregate aggregate = (Aggregate) Plans.input(join, aggregateIsLeft ? 0 : 1);
    if (aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
      return false;
    }
    if (join.getJoinType() == JoinRelType.LEFT) {
      return !aggregateIsLeft;
    }
    return aggregate.getGroupCount() > 0
        && RelOptUtil.conjunctions(join.getCondition()).stream()
            .allMatch(conjunct -> conjunct.isA(SqlKind.EQUALS));
  }
}
