package io.propolis.rules.repair.grouping;

import io.propolis.api.Phase;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Expressions;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps a condition that reads no column above a grand total. Hive moves it below the aggregate,
 * which then gives the total of no rows in place of no row. A filter on the label of a union's
 * branch becomes such a condition.
 */
public final class RepairFilteredTotal extends RepairGuard {
  /** Creates the guard. */
  public RepairFilteredTotal() {
    super(
        Phase.PPD,
        FilterAggregateTransposeRule.class::isInstance,
        "Lets a condition on constants drop the row of a total");
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Filter filter = call.rel(0);
    Aggregate aggregate = call.rel(1);
    return !aggregate.getGroupSets().contains(ImmutableBitSet.of())
        || RelOptUtil.conjunctions(filter.getCondition()).stream()
            .filter(conjunct -> Expressions.columns(conjunct).isEmpty())
            .allMatch(conjunct -> Constants.fold(filter, conjunct).isAlwaysTrue());
  }
}
