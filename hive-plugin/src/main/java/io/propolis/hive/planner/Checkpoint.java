package io.propolis.hive.planner;

import io.propolis.api.Patterns;
import io.propolis.api.Phase;
import io.propolis.api.Plans;
import java.util.Objects;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveRelFactories;
import org.jspecify.annotations.Nullable;

/**
 * A step in Hive's pre-join program that hands the whole plan over, once, and takes a new one back.
 * Hive's program stays whole, so a checkpoint that changes nothing cannot change Hive's plan.
 *
 * <p>Calcite's static cache of metadata handlers keeps Hive's planners, with their rules, long
 * after a statement has ended. So no rule that Hive is given may lead to the statement.
 */
final class Checkpoint extends RelOptRule {
  private final Phase next;
  private @Nullable RelOptRuleCall served;

  private Checkpoint(Phase next) {
    super(Patterns.any(RelNode.class), HiveRelFactories.HIVE_BUILDER, "PropolisCheckpoint");
    this.next = next;
  }

  /** Hive sets the match order before each of its own steps, so the one set here does not leak. */
  static void addTo(HepProgramBuilder program, Phase next) {
    program.addMatchOrder(HepMatchOrder.DEPTH_FIRST).addRuleInstance(new Checkpoint(next));
  }

  /**
   * Does the work here and not in {@link #onMatch}, which a broad {@code
   * hive.cbo.rule.exclusion.regex} would skip, and with it every pass and repair of this place.
   */
  @Override
  public boolean matches(RelOptRuleCall call) {
    RelNode rel = call.rel(0);
    if (served == null
        && rel.equals(Plans.unwrap(Objects.requireNonNull(call.getPlanner().getRoot())))) {
      served = call;
      RelNode result = Planning.current().before(next, rel);
      if (!result.equals(rel)) {
        call.transformTo(result);
      }
    }
    return call.equals(served);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {}
}
