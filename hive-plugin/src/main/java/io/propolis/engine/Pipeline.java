package io.propolis.engine;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Registry;
import io.propolis.api.Verdict;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.settings.Settings;
import io.propolis.engine.settings.Settings.Mode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Runs the passes of one planning, each where it belongs, and keeps or drops what they give. */
public final class Pipeline {
  private final Settings settings;
  private final Host host;
  private final Observer observer;
  private final Map<Pass, List<RelOptRule>> active = new LinkedHashMap<>();
  private final Guards guards;
  private @Nullable Verdict admission;
  private boolean rewritten;
  private boolean changed;
  private @Nullable PlanningFailure fatal;

  /** Selects the rules that are on; with {@code repairsOnly}, no rewrites. */
  public Pipeline(
      Settings settings, Registry registry, Host host, Observer observer, boolean repairsOnly) {
    this.settings = settings;
    this.host = host;
    this.observer = observer;
    for (Pass pass : settings.passes()) {
      List<RelOptRule> rules = settings.switches().rulesOf(pass);
      if (!rules.isEmpty() && (pass.isRepair() || !repairsOnly)) {
        active.put(pass, rules);
      }
    }
    guards = new Guards(settings, registry, observer);
    registry.problems().forEach(observer::warning);
    settings.availability().problems().forEach(observer::warning);
    settings.warnings().forEach(observer::warning);
    if (settings.isStrict() && !settings.warnings().isEmpty()) {
      throw new PlanningFailure("Propolis: " + String.join("; ", settings.warnings()));
    }
  }

  /**
   * Returns whether a rewrite has changed Hive's plan, so that a later failure may be its fault.
   */
  public boolean hasRewritten() {
    return rewritten;
  }

  /** Returns whether any pass or guard has changed Hive's plan. */
  public boolean hasChanged() {
    return changed || guards.hasChanged();
  }

  /** Returns the failure of a pass without which the statement must not run. */
  public Optional<PlanningFailure> fatalFailure() {
    return Optional.ofNullable(fatal);
  }

  /**
   * Runs the passes of a place. The plan may be a vertex of Hive's planner, and is never modified;
   * if nothing changes, it is returned itself.
   */
  public RelNode run(Place place, RelNode plan) {
    RelNode current = plan;
    for (Map.Entry<Pass, List<RelOptRule>> entry : active.entrySet()) {
      if (entry.getKey().place().equals(place)) {
        current = run(entry.getKey(), entry.getValue(), current);
      }
    }
    return current;
  }

  private RelNode run(Pass pass, List<RelOptRule> rules, RelNode plan) {
    observer.passStarted(pass);
    PassRun run = new PassRun(pass, settings, host, observer, () -> admission(plan));
    RelNode result;
    try {
      result = run.apply(rules, plan);
      observer.passFinished(pass, result);
    } catch (RuntimeException | Error e) {
      observer.passDropped(pass, run.culprit(), e);
      if (settings.isStrict() || (pass.isRepair() && settings.mode().acts())) {
        fatal =
            new PlanningFailure(
                "Propolis pass " + pass.name() + " failed: " + PlanningFailure.describe(e), e);
        throw fatal;
      }
      return plan;
    }
    if (settings.mode() == Mode.SHADOW) {
      return plan;
    }
    changed |= !result.equals(plan);
    rewritten |= !result.equals(plan) && !pass.isRepair();
    return result;
  }

  /** Returns whether a rewrite that is no rule may change how a part of the final plan is run. */
  public boolean admitsRewritesIn(RelNode plan, RelNode subtree) {
    return admission(plan)
        .and(() -> ProtectedSubtrees.admit(subtree))
        .and(() -> host.admitsTablesOf(subtree))
        .holds();
  }

  /** Asked only once a rule has found its shape, since it may cost a call to the metastore. */
  private Verdict admission(RelNode plan) {
    if (admission == null) {
      admission = host.admitsRewrites(plan);
    }
    return admission;
  }

  /** Returns the row type of an aggregate with grouping sets, as the guards correct it. */
  public RelDataType rowType(Aggregate aggregate, RelDataType derived) {
    return guards.rowType(aggregate, derived);
  }

  /** Returns what holds for the rows of such an aggregate, as the guards correct it. */
  public List<RexNode> predicates(Aggregate aggregate, List<RexNode> derived) {
    return guards.predicates(aggregate, derived);
  }

  /** Returns one of Hive's rules, under the guards that want it. */
  public RelOptRule guard(Phase phase, RelOptRule rule) {
    return guards.around(phase, rule);
  }
}
