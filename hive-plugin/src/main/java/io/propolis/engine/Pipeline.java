package io.propolis.engine;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.plan.OwnOperator;
import io.propolis.api.plan.PlanSettings;
import io.propolis.api.spi.Observer;
import io.propolis.api.spi.PlanningFailure;
import io.propolis.engine.catalog.Entry;
import io.propolis.engine.settings.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Runs the passes of one planning, each where it belongs, and keeps or drops what they give. */
public final class Pipeline {
  private final Gate gate;
  private final Host host;
  private final Observer observer;
  private final Map<Pass, List<Entry>> active = new HashMap<>();
  private final Guards guards;
  private final Set<OwnOperator> operators;
  private boolean rewritten;
  private boolean changed;

  public Pipeline(Gate gate, Host host, Observer observer) {
    this.gate = gate;
    this.host = host;
    this.observer = observer;
    for (Entry entry : gate.entriesOn(RelOptRule.class)) {
      entry
          .pass()
          .ifPresent(pass -> active.computeIfAbsent(pass, it -> new ArrayList<>()).add(entry));
    }
    guards = new Guards(gate, observer);
    operators = gate.ownOperators(host.conf());
    Settings settings = gate.settings();
    settings.catalog().problems().forEach(observer::warning);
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

  /**
   * Runs the passes of a place. The plan may be a vertex of Hive's planner, and is never modified;
   * if nothing changes, it is returned itself.
   */
  public RelNode run(Place place, RelNode plan) {
    PlanSettings.bind(plan.getCluster(), host.conf(), operators, host.sharesWork());
    RelNode current = plan;
    for (Pass pass : gate.settings().passes()) {
      List<Entry> entries = active.get(pass);
      if (entries != null && pass.place().equals(place)) {
        current = run(pass, entries, current);
      }
    }
    return current;
  }

  private RelNode run(Pass pass, List<Entry> entries, RelNode plan) {
    List<RelOptRule> rules = new ArrayList<>();
    entries.forEach(entry -> rules.add((RelOptRule) entry.rule()));
    observer.passStarted(pass);
    PassRun run = new PassRun(pass, gate, host, observer, plan);
    RelNode result;
    try {
      result = run.apply(rules);
      observer.passFinished(pass, result);
    } catch (RuntimeException | Error e) {
      observer.passDropped(pass, run.culprit(), e);
      gate.failed("pass " + pass.name(), pass.isRepair(), e);
      return plan;
    }
    if (result.equals(plan) || !gate.acts()) {
      return plan;
    }
    entries.stream().filter(entry -> run.hasFired(entry.rule())).forEach(gate::apply);
    changed = true;
    rewritten |= !pass.isRepair();
    return result;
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
