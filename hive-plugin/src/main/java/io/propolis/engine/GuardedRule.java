package io.propolis.engine;

import io.propolis.api.RuleGuard;
import io.propolis.engine.catalog.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/**
 * Stands in for one of Hive's rules, under its name, and shows each proposal to the guards first.
 */
final class GuardedRule extends StandIn {
  private final List<Entry> entries;
  private final Guards guards;

  GuardedRule(RelOptRule rule, List<Entry> entries, Guards guards) {
    super(rule);
    this.entries = entries;
    this.guards = guards;
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Optional<Entry> objecting = first(call, guard -> !guard.admits(call), true);
    List<RelNode> proposals;
    try {
      proposals = proposals(call);
    } catch (RuntimeException e) {
      Optional<Entry> knowing =
          objecting.isPresent() ? objecting : first(call, guard -> guard.absorbs(e), false);
      if (!knowing.filter(guards::fire).isPresent()) {
        throw e;
      }
      return;
    }
    // The rule runs in any case, since a match that it would leave alone is no repair to report.
    if (!proposals.isEmpty() && !objecting.filter(guards::fire).isPresent()) {
      proposals.forEach(proposal -> review(call, proposal).ifPresent(call::transformTo));
    }
  }

  private Optional<Entry> first(
      RelOptRuleCall call, Function<RuleGuard, Boolean> question, boolean onFailure) {
    return entries.stream().filter(it -> guards.review(it, call, question, onFailure)).findFirst();
  }

  /** Returns what is to take the place of the matched operator, if anything. */
  private Optional<RelNode> review(RelOptRuleCall call, RelNode proposal) {
    Optional<RelNode> reviewed = Optional.of(proposal);
    for (Entry entry : entries) {
      Optional<RelNode> judged =
          reviewed.flatMap(
              plan ->
                  guards.review(
                      entry, call, guard -> judge(guard, call, plan), Optional.<RelNode>empty()));
      if (!judged.equals(reviewed) && guards.fire(entry)) {
        reviewed = judged;
      }
    }
    return reviewed;
  }

  private static Optional<RelNode> judge(RuleGuard guard, RelOptRuleCall call, RelNode proposal) {
    if (guard.isRight(call, proposal)) {
      return Optional.of(proposal);
    }
    Optional<RelNode> replacement = guard.replacement(call, proposal);
    replacement.ifPresent(plan -> PlanValidator.validate(call.rel(0), plan));
    return replacement;
  }
}
