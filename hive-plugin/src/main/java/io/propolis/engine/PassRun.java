package io.propolis.engine;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.RuleHost;
import io.propolis.engine.review.FailureRisk;
import io.propolis.engine.review.Review;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** One run of one pass, on a private copy of the plan. */
final class PassRun {
  private static final double NANOS_PER_SECOND = 1e9;

  private final Pass pass;
  private final Gate gate;
  private final Host host;
  private final Observer observer;
  private final RelNode plan;
  private final Set<Object> fired = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable RelOptRule culprit;

  PassRun(Pass pass, Gate gate, Host host, Observer observer, RelNode plan) {
    this.pass = pass;
    this.gate = gate;
    this.host = host;
    this.observer = observer;
    this.plan = plan;
  }

  /** Returns the rule that was running, or else fired last: the one to blame for a failure. */
  Optional<RelOptRule> culprit() {
    return Optional.ofNullable(culprit);
  }

  boolean hasFired(Object rule) {
    return fired.contains(rule);
  }

  /** Returns a new, validated plan, or the given one if no rule fired. */
  RelNode apply(List<RelOptRule> rules) {
    // In shadow mode no rows depend on a repair, so it need not finish.
    Budget budget =
        pass.isRepair() && gate.acts()
            ? Budget.unlimited(gate.settings().limits(), plan)
            : Budget.of(gate.settings().limits(), plan);
    if (!budget.spendOn(() -> Operands.anyMatch(rules, plan))) {
      return plan;
    }
    try {
      RelNode result = budget.spendOn(new OwnPlanner(program(rules), budget)::optimize);
      if (fired.isEmpty()) {
        return plan;
      }
      if (pass.pushesDown() && pass.place().compareTo(Place.after(Phase.PPD)) >= 0) {
        result = pushDown(result, budget);
      }
      PlanValidator.validate(plan, result);
      return result;
    } finally {
      plan.getCluster().invalidateMetadataQuery();
    }
  }

  private HepProgram program(List<RelOptRule> rules) {
    HepProgramBuilder program =
        HepProgram.builder().addMatchOrder(pass.order()).addMatchLimit(pass.matchLimit());
    if (pass.isGrouped()) {
      program.addRuleCollection(rules);
    } else {
      rules.forEach(program::addRuleInstance);
    }
    return program.build();
  }

  private RelNode pushDown(RelNode changed, Budget budget) {
    List<RelOptRule> rules = new ArrayList<>(host.pushDownRules());
    rules.removeIf(rule -> gate.settings().isExcluded(rule.toString()));
    if (FailureRisk.occursIn(changed)) {
      rules.replaceAll(ShieldedRule::new);
    }
    HepProgram program = PushDownProgram.of(rules, changed);
    return new BudgetedPlanner(program, changed, budget.forPushDown()).optimize();
  }

  /** The planner of the pass's own rules, which also is their way to the engine. */
  private final class OwnPlanner extends BudgetedPlanner implements RuleHost {
    private final Review review;

    OwnPlanner(HepProgram program, Budget budget) {
      super(program, plan, budget);
      review = new Review(pass, host.conf(), plan);
    }

    @Override
    protected void fireRule(RelOptRuleCall call) {
      RelOptRule rule = call.getRule();
      RelOptRule lastFired = culprit;
      long began = System.nanoTime();
      checkBudget();
      culprit = rule;
      // A HiveRule asks by itself, after it has found its shape.
      Verdict admitted = rule instanceof HiveRule ? Verdict.yes() : admits(call.rel(0));
      if (admitted.holds()) {
        Proposals.of(call, super::fireRule).forEach(proposal -> propose(call, proposal));
      } else {
        declined(rule, admitted);
      }
      observer.tried(rule.toString(), System.nanoTime() - began);
      culprit = lastFired;
    }

    private void propose(RelOptRuleCall call, RelNode proposal) {
      RelNode root = Objects.requireNonNull(call.getPlanner().getRoot());
      Verdict verdict =
          review
              .admitsFiring(root, call.rel(0), proposal)
              .and(
                  () ->
                      gate.settings().isForced()
                          || !review.addsUnionForLittle(call.rel(0), proposal)
                          || !host.wouldShuffleUnion(root, call.rel(0)),
                  "the write would have to shuffle the new union");
      if (verdict.holds()) {
        call.transformTo(proposal);
      } else {
        declined(call.getRule(), verdict);
      }
    }

    @Override
    protected void notifyTransformation(RelOptRuleCall call, RelNode replacement, boolean before) {
      super.notifyTransformation(call, replacement, before);
      if (before) {
        fired.add(call.getRule());
        culprit = call.getRule();
        observer.ruleFired(call.getRule(), call.rel(0), replacement);
        if (observer.wantsSavings() && !pass.isRepair()) {
          Costs costs = new Costs(host.statistics());
          Estimate saved = costs.of(call.<RelNode>rel(0)).minus(costs.of(replacement));
          if (saved.isReal()) {
            observer.ruleSaves(call.getRule().toString(), saved.value() / NANOS_PER_SECOND);
          }
        }
      }
    }

    @Override
    public Statistics statistics() {
      return host.statistics();
    }

    @Override
    public boolean isForced() {
      return gate.settings().isForced();
    }

    @Override
    public Verdict admits(RelNode subtree) {
      return pass.isRepair() ? Verdict.yes() : host.admitsRewrite(pass.place(), plan, subtree);
    }

    @Override
    public void declined(RelOptRule rule, Verdict why) {
      observer.declined(rule.toString(), why);
    }
  }
}
