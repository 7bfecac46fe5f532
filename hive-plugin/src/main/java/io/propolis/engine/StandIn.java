package io.propolis.engine;

import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/** Runs in place of one of Hive's rules, under its name, and decides what becomes of its work. */
public abstract class StandIn extends RelOptRule {
  private final RelOptRule rule;

  protected StandIn(RelOptRule rule) {
    super(Operands.copy(rule.getOperand()), rule.relBuilderFactory, rule.toString());
    this.rule = rule;
  }

  /** Returns Hive's own rule, whatever guards and workarounds already stand in for it. */
  public static RelOptRule unwrap(RelOptRule rule) {
    return rule instanceof StandIn ? unwrap(((StandIn) rule).rule) : rule;
  }

  @Override
  public final boolean matches(RelOptRuleCall call) {
    return rule.matches(call);
  }

  /** Runs Hive's rule, and returns what it would put in place of the first matched operator. */
  protected final List<RelNode> proposals(RelOptRuleCall call) {
    return Proposals.of(call, rule::onMatch);
  }
}
