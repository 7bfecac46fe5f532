package io.propolis.api;

import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptRule;

/** The base class of a guard, which is left with only its review to write. */
public abstract class RepairGuard implements RuleGuard {
  private final Phase phase;
  private final Predicate<RelOptRule> guarded;
  private final String summary;

  /** Takes a phase, a test that picks the guarded rule from Hive's rules there, and a summary. */
  protected RepairGuard(Phase phase, Predicate<RelOptRule> guarded, String summary) {
    this.phase = phase;
    this.guarded = guarded;
    this.summary = summary;
  }

  @Override
  public final Phase phase() {
    return phase;
  }

  @Override
  public final boolean guards(RelOptRule rule) {
    return guarded.test(rule);
  }

  @Override
  public final String summary() {
    return summary;
  }
}
