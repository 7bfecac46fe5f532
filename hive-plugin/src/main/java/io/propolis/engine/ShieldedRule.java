package io.propolis.engine;

import io.propolis.engine.review.FailureRisk;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;

/**
 * Stands in for one of Hive's push-down rules after a pass, under its name. The pass may have
 * opened a way down, such as an outer join that can now be inner, and what can fail must not take
 * it.
 */
final class ShieldedRule extends StandIn {

  ShieldedRule(RelOptRule rule) {
    super(rule);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    proposals(call).stream()
        .filter(proposal -> FailureRisk.review(call.rel(0), proposal).holds())
        .forEach(call::transformTo);
  }
}
