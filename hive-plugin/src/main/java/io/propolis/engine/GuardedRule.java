package io.propolis.engine;

import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Observer;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Mode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;

/**
 * Stands in for one of Hive's rules, under its name, and shows each proposal to the guards first.
 */
final class GuardedRule extends StandIn {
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
    super(rule);
    this.guards = guards;
    this.settings = settings;
    this.observer = observer;
    this.onRefusal = onRefusal;
  }

  @Override
  public void onMatch(RelOptRuleCall call) {
    Optional<RuleGuard> objecting =
        guards.stream()
            .filter(guard -> !ask(guard, call, () -> guard.admits(call), false))
            .findFirst();
    List<RelNode> proposals;
    try {
      proposals = proposals(call);
    } catch (RuntimeException e) {
      Optional<RuleGuard> knowing = objecting.isPresent() ? objecting : absorbing(call, e);
      if (!knowing.isPresent() || !refuse(knowing.get(), call)) {
        throw e;
      }
      return;
    }
    // The rule runs in any case, since a match that it would leave alone is no repair to report.
    if (!proposals.isEmpty() && !(objecting.isPresent() && refuse(objecting.get(), call))) {
      proposals.forEach(proposal -> review(call, proposal));
    }
  }

  private Optional<RuleGuard> absorbing(RelOptRuleCall call, RuntimeException failure) {
    return guards.stream()
        .filter(guard -> ask(guard, call, () -> guard.absorbs(failure), false))
        .findFirst();
  }

  /** Reports a refusal, and returns whether it counts, which in shadow mode it does not. */
  private boolean refuse(RuleGuard guard, RelOptRuleCall call) {
    ask(guard, call, () -> reported(guard, true), true);
    if (settings.mode() == Mode.SHADOW) {
      return false;
    }
    onRefusal.run();
    return true;
  }

  private void review(RelOptRuleCall call, RelNode proposal) {
    Optional<RelNode> reviewed = Optional.of(proposal);
    for (RuleGuard guard : guards) {
      reviewed =
          reviewed.flatMap(
              plan -> ask(guard, call, () -> judge(guard, call, plan), Optional.<RelNode>empty()));
    }
    if (settings.mode() == Mode.SHADOW || reviewed.equals(Optional.of(proposal))) {
      call.transformTo(proposal);
    } else {
      onRefusal.run();
      reviewed.ifPresent(call::transformTo);
    }
  }

  private Optional<RelNode> judge(RuleGuard guard, RelOptRuleCall call, RelNode proposal) {
    if (guard.isRight(call, proposal)) {
      return Optional.of(proposal);
    }
    Optional<RelNode> replacement = guard.replacement(call, proposal);
    replacement.ifPresent(plan -> PlanValidator.validate(call.rel(0), plan));
    return reported(guard, replacement);
  }

  private <T> T reported(RuleGuard guard, T answer) {
    observer.acted(Registry.nameOf(guard), guard);
    return answer;
  }

  private <T> T ask(RuleGuard guard, RelOptRuleCall call, Supplier<T> question, T otherwise) {
    try {
      // In shadow mode no rows depend on a guard, so it need not finish.
      return settings.mode() == Mode.SHADOW
          ? Budget.of(settings.limits(), call.rel(0)).spendOn(question)
          : question.get();
    } catch (RuntimeException | Error e) {
      observer.failed(Registry.nameOf(guard), "the rule of Hive's that it guards was skipped", e);
      Guards.failIfStrict(settings, guard, e);
      return otherwise;
    }
  }
}
