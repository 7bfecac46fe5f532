package io.propolis.rules.repair.grouping;

import io.propolis.api.Phase;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.AggregateCalls;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveAggregateProjectMergeRule;

/**
 * Keeps two keys of grouping sets apart that are copies of one column. Hive merges the projection
 * that makes the copies into the aggregate, and so the keys into one. A set that has just one of
 * them then shows both, and if two sets become the same, the statement fails.
 *
 * <p>The same goes for a DISTINCT argument that is a copy of a key. Once it is the key itself, the
 * function sees the NULL of each subtotal.
 */
public final class RepairTwinGroupingKeys extends RepairGuard {
  /** Creates the guard. */
  public RepairTwinGroupingKeys() {
    super(
        Phase.POST_JOIN,
        rule -> rule instanceof HiveAggregateProjectMergeRule,
        "Keeps apart two keys of grouping sets that are copies of one column");
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    Project project = call.rel(1);
    ImmutableBitSet separate =
        aggregate.getGroupSet().union(AggregateCalls.distinctArguments(aggregate));
    return Aggregate.isSimple(aggregate)
        || separate.asList().stream().map(project.getProjects()::get).distinct().count()
            == separate.cardinality();
  }
}
