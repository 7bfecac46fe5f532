package io.propolis.engine;

import io.propolis.engine.review.Exposure;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;

/**
 * Stands in for one of Hive's push-down rules after a pass, under its name. The pass may have
 * opened a way down, such as an outer join that can now be inner, and what can fail must not take
 * it.
 */
final class ShieldedRule extends RelOptRule {
  private final RelOptRule rule;

  ShieldedRule(RelOptRule rule) {
    super(Operands.copy(rule.getOperand()), rule.relBuilderFactory, rule.toString());
    this.rule = rule;
  }

  @Override
  public boolean matches(RelOptRuleCall call) {
    return rule.matches(call);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Proposals.of(rule, call).stream()
        .filter(proposal -> Exposure.review(call.rel(0), proposal).holds())
        .forEach(call::transformTo);
  }
}
