package io.propolis.rules.repair.join;

import io.propolis.api.Phase;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveAggregateJoinTransposeRule;

/**
 * Keeps the argument of an aggregate that comes from the unique side of a join, as in {@code SELECT
 * c.id, sum(c.v) FROM c JOIN b ON c.id = b.k GROUP BY c.id} with a primary key {@code c.id}.
 *
 * <p>Hive pushes such an aggregate below the join. A side that is unique needs no aggregate there,
 * and Hive keeps only its keys. SUM and COUNT of its other columns then give the number of
 * partners, and MIN and MAX fail. A side that a rewrite has aggregated is unique too.
 */
public final class RepairAggregateOfUniqueSide extends RepairGuard {
  @Override
  public String ticket() {
    return "CALCITE-2195";
  }

  /** Creates the guard. */
  public RepairAggregateOfUniqueSide() {
    super(
        Phase.POST_JOIN,
        rule -> rule instanceof HiveAggregateJoinTransposeRule,
        "Refuses to push an aggregate below a join if it reads the side with a unique key");
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Aggregate aggregate = call.rel(0);
    Join join = call.rel(1);
    ImmutableBitSet keys = aggregate.getGroupSet().union(Expressions.columns(join.getCondition()));
    ImmutableBitSet.Builder arguments = ImmutableBitSet.builder();
    aggregate.getAggCallList().forEach(function -> arguments.addAll(function.getArgList()));
    ImmutableBitSet read = arguments.build();
    int offset = 0;
    for (RelNode side : join.getInputs()) {
      ImmutableBitSet columns = ImmutableBitSet.range(offset, offset + Subplans.width(side));
      ImmutableBitSet ownKeys = keys.intersect(columns).shift(-offset);
      if (read.intersects(columns)
          && Boolean.TRUE.equals(
              call.getMetadataQuery().areColumnsUnique(side, ownKeys, /* ignoreNulls= */ true))) {
        return false;
      }
      offset += Subplans.width(side);
    }
    return true;
  }
}
