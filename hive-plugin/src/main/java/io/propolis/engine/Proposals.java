package io.propolis.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelHintsPropagator;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** A call that collects a rule's results instead of handing them to the planner. */
final class Proposals extends RelOptRuleCall {
  private final RelOptRuleCall call;
  private final List<RelNode> list = new ArrayList<>();

  private Proposals(RelOptRuleCall call) {
    super(call.getPlanner(), call.getOperand0(), call.rels, Collections.emptyMap());
    this.call = call;
  }

  static List<RelNode> of(RelOptRule rule, RelOptRuleCall call) {
    return of(call, rule::onMatch);
  }

  static List<RelNode> of(RelOptRuleCall call, Consumer<RelOptRuleCall> firing) {
    Proposals proposals = new Proposals(call);
    firing.accept(proposals);
    return proposals.list;
  }

  @Override
  public @Nullable List<RelNode> getChildRels(RelNode rel) {
    return call.getChildRels(rel);
  }

  @Override
  public void transformTo(
      RelNode rel, Map<RelNode, RelNode> equivalents, RelHintsPropagator hints) {
    list.add(rel);
  }
}
