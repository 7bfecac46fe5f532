package io.propolis.weave;

import io.propolis.engine.Gate;
import io.propolis.engine.catalog.Entry.Role;

/** A woven rule that keeps a bug of Hive's from breaking a right plan. */
public abstract class Workaround extends Woven {
  /** The plans on which a workaround acts. */
  protected enum Scope {
    /** Those that Propolis has changed, for a bug that Hive's own plans seldom reach. */
    CHANGED_PLANS,
    EVERY_PLAN
  }

  private final Scope scope;

  protected Workaround(Scope scope, String bug, JoinPoint... joinPoints) {
    super(
        Role.WORKAROUND,
        "workaround",
        scope == Scope.EVERY_PLAN ? "on every plan" : "on changed plans",
        bug,
        joinPoints);
    this.scope = scope;
  }

  @Override
  final boolean isOn(Gate gate) {
    return (scope == Scope.EVERY_PLAN || gate.hasChangedPlan()) && super.isOn(gate);
  }
}
