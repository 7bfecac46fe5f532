package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;

/**
 * Keeps the subtotals of ROLLUP, CUBE and GROUPING SETS in a statement that has a correlated
 * subquery anywhere.
 *
 * <p>Hive's decorrelator rebuilds every aggregate of the plan as a plain GROUP BY. It does not run
 * if no correlation is left, so this rule takes all correlated subqueries from it.
 */
public final class RepairGroupingSetsNearSubquery extends SubqueryRepair {
  /** Creates the rule. */
  public RepairGroupingSetsNearSubquery() {
    super(
        any -> true,
        "Keeps the subtotals of grouping sets in a statement with a correlated subquery");
  }

  @Override
  boolean isEndangered(RelNode plan) {
    return Plans.nodes(plan).stream()
        .anyMatch(
            rel ->
                (rel instanceof Aggregate
                        && ((Aggregate) rel).getGroupType() != Aggregate.Group.SIMPLE)
                    || Subquery.of(rel).stream().anyMatch(inner -> isEndangered(inner.call.rel)));
  }
}
