package io.propolis.rules.repair.grouping;

import io.propolis.api.Phase;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.Subplans;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the grand total of a ROLLUP or CUBE whose input is proven empty. Hive takes any aggregate
 * with keys to have no rows then, but the grouping set {@code ()} always has one.
 *
 * <p>Without {@link RepairSubtotalKey}, a key may have a NOT NULL type, and is then left to Hive.
 * By that type it has dropped any {@code HAVING k IS NOT NULL}, so a total that the query excludes
 * would appear.
 */
public final class RepairTotalOfNothing extends RepairGuard {
  /** Creates the guard. */
  public RepairTotalOfNothing() {
    super(
        Phase.EMPTY_PRUNING,
        rule -> rule.toString().equals("HivePruneEmptyAggregate"),
        "Keeps the grand total of grouping sets over an input that is proven empty");
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    return !aggregate.getGroupSets().contains(ImmutableBitSet.of())
        || !IntStream.range(0, aggregate.getGroupCount())
            .allMatch(key -> Subplans.typeOf(aggregate, key).isNullable());
  }
}
