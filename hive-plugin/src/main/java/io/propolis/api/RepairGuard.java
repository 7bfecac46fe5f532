package io.propolis.api;

import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptRule;

/** The base class of a guard, which is left with only its review to write. */
public abstract class RepairGuard implements RuleGuard {
  private final Phase phase;
  private final Predicate<RelOptRule> guarded;
  private final String summary;

  /**
   * Creates a guard.
   *
   * @param phase where the guarded rule runs
   * @param guarded picks it from Hive's rules of that phase
   * @param summary one line for {@code propolis rules}
   */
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
