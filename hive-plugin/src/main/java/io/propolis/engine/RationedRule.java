package io.propolis.engine;

import io.propolis.api.Plans;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/**
 * Stands in for one of Hive's push-down rules, under its name, and retires it once it has fired
 * more often than the plan's size can explain. Some of them undo each other for ever, such as
 * constant folding and the point-lookup rule on {@code coalesce(v, 0) = 1} in a projection. Each
 * firing leaves a right plan, so any is a place to stop.
 */
final class RationedRule extends RelOptRule {
  private static final int SPARE_FIRINGS = 100;

  private final RelOptRule rule;
  private final BooleanSupplier applies;
  private long ration = SPARE_FIRINGS;
  private long firings;

  /** While {@code applies} is false, nothing is counted and the rule runs as it is. */
  RationedRule(RelOptRule rule, BooleanSupplier applies) {
    super(Operands.copy(rule.getOperand()), rule.relBuilderFactory, rule.toString());
    this.rule = rule;
    this.applies = applies;
  }

  @Override
  public boolean matches(RelOptRuleCall call) {
    return firings < ration && rule.matches(call);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    if (!applies.getAsBoolean()) {
      rule.onMatch(call);
      return;
    }
    for (RelNode proposal : proposals(call)) {
      call.transformTo(proposal);
      if (++firings == SPARE_FIRINGS) {
        // Enough for a predicate from each operator to cross every other.
        long size = Plans.nodes(Objects.requireNonNull(call.getPlanner().getRoot())).size();
        ration += size * size;
      }
    }
  }

  /** The point-lookup rule recurses without end on a {@code x <= x} that folding has left. */
  private List<RelNode> proposals(RelOptRuleCall call) {
    try {
      return Proposals.of(rule, call);
    } catch (StackOverflowError endless) {
      return Collections.emptyList();
    }
  }
}
