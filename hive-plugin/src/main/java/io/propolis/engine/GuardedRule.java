package io.propolis.engine;

import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelHintsPropagator;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for one of Hive's rules, under its name, and shows each proposal to the guards first.
 */
final class GuardedRule extends RelOptRule {
  private final RelOptRule rule;
  private final List<RuleGuard> guards;
  private final Settings settings;
  private final Observer observer;
  private final Runnable onRefusal;

  GuardedRule(
      RelOptRule rule,
      List<RuleGuard> guards,
      Settings settings,
      Observer observer,
      Runnable onRefusal) {
    super(Operands.copy(rule.getOperand()), rule.relBuilderFactory, rule.toString());
    this.rule = rule;
    this.guards = guards;
    this.settings = settings;
    this.observer = observer;
    this.onRefusal = onRefusal;
  }

  @Override
  public boolean matches(RelOptRuleCall call) {
    return rule.matches(call);
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Proposals proposals = new Proposals(call);
    try {
      rule.onMatch(proposals);
    } catch (RuntimeException e) {
      if (settings.mode() == Mode.SHADOW || guards.stream().noneMatch(guard -> guard.absorbs(e))) {
        throw e;
      }
      return;
    }
    for (RelNode proposal : proposals.list) {
      Optional<RelNode> reviewed = Optional.of(proposal);
      for (RuleGuard guard : guards) {
        reviewed = reviewed.flatMap(plan -> review(guard, call, plan));
      }
      if (settings.mode() == Mode.SHADOW || reviewed.equals(Optional.of(proposal))) {
        call.transformTo(proposal);
      } else {
        onRefusal.run();
        reviewed.ifPresent(call::transformTo);
      }
    }
  }

  private Optional<RelNode> review(RuleGuard guard, RelOptRuleCall call, RelNode proposal) {
    try {
      if (guard.isRight(call, proposal)) {
        return Optional.of(proposal);
      }
      Optional<RelNode> replacement = guard.replacement(call, proposal);
      observer.guardActed(guard);
      return replacement;
    } catch (RuntimeException | Error e) {
      observer.guardFailed(guard, e);
      if (settings.isStrict()) {
        throw new PlanningFailure("Propolis repair " + Registry.nameOf(guard) + " failed: " + e, e);
      }
      return Optional.empty();
    }
  }

  /** A call that collects results instead of handing them to the planner. */
  private static final class Proposals extends RelOptRuleCall {
    private final RelOptRuleCall call;
    private final List<RelNode> list = new ArrayList<>();

    Proposals(RelOptRuleCall call) {
      super(call.getPlanner(), call.getOperand0(), call.rels, Collections.emptyMap());
      this.call = call;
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
}
