package io.propolis.cli.measure;

import io.propolis.sandbox.hive.Explain;
import io.propolis.sandbox.hive.HiveSession;
import java.util.List;

/** A statement's EXPLAIN CBO with the plugin off and on. */
public record PlanPair(Explain off, Explain on) {
  /** Leaves the session with the plugin on. */
  public static PlanPair of(HiveSession session, String sql) {
    return new PlanPair(
        Mode.OFF.applyTo(session).explainCbo(sql), Mode.ON.applyTo(session).explainCbo(sql));
  }

  /**
   * A repair or a physical rule can act after the plan is printed, so one that acts counts as a
   * change.
   */
  public boolean differ() {
    return !off.plan().equals(on.plan()) || !on.acted().isEmpty();
  }

  /** The rules that fired, then the repairs that acted. */
  public List<String> rules() {
    return on.acted();
  }
}
