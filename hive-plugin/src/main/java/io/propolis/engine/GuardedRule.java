package io.propolis.engine;

import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Observer;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Mode;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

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
    List<RelNode> proposals;
    try {
      proposals = Proposals.of(rule, call);
    } catch (RuntimeException e) {
      if (settings.mode() == Mode.SHADOW || guards.stream().noneMatch(guard -> absorbs(guard, e))) {
        throw e;
      }
      onRefusal.run();
      return;
    }
    for (RelNode proposal : proposals) {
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

  private boolean absorbs(RuleGuard guard, RuntimeException failure) {
    try {
      boolean known = guard.absorbs(failure);
      if (known) {
        observer.guardActed(guard);
      }
      return known;
    } catch (RuntimeException | Error e) {
      failure.addSuppressed(e);
      return false;
    }
  }

  private Optional<RelNode> ask(RuleGuard guard, RelOptRuleCall call, RelNode proposal) {
    if (guard.isRight(call, proposal)) {
      return Optional.of(proposal);
    }
    Optional<RelNode> replacement = guard.replacement(call, proposal);
    replacement.ifPresent(plan -> PlanValidator.validate(call.rel(0), plan));
    observer.guardActed(guard);
    return replacement;
  }

  private Optional<RelNode> review(RuleGuard guard, RelOptRuleCall call, RelNode proposal) {
    try {
      // In shadow mode no rows depend on a guard, so it need not finish.
      return settings.mode() == Mode.SHADOW
          ? Budget.of(settings.limits(), call.rel(0)).spendOn(() -> ask(guard, call, proposal))
          : ask(guard, call, proposal);
    } catch (RuntimeException | Error e) {
      observer.guardFailed(guard, e);
      Guards.failIfStrict(settings, guard, e);
      return Optional.empty();
    }
  }
}
