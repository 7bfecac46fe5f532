package io.propolis.api;

import org.apache.calcite.plan.RelOptRule;

/** Describes a registered rule or guard. */
public final class RuleInfo {
  private final String name;
  private final String family;
  private final String place;
  private final String summary;
  private final boolean repair;
  private final boolean onByDefault;

  RuleInfo(RelOptRule rule, Pass pass) {
    name = rule.toString();
    family = pass.family();
    place = pass.place().toString();
    summary = rule instanceof HiveRule ? ((HiveRule<?>) rule).summary() : rule.getClass().getName();
    repair = pass.isRepair();
    onByDefault = pass.isOnByDefault();
  }

  RuleInfo(RuleGuard guard) {
    name = Registry.nameOf(guard);
    family = Registry.REPAIR_FAMILY;
    place = "in " + guard.phase();
    summary = guard.summary();
    repair = true;
    onByDefault = true;
  }

  /**
   * Tells the name.
   *
   * @return the name, as EXPLAIN and settings use it
   */
  public String name() {
    return name;
  }

  /**
   * Tells the family.
   *
   * @return the family's name
   */
  public String family() {
    return family;
  }

  /**
   * Tells where the rule first runs.
   *
   * @return text such as {@code after ppd}
   */
  public String place() {
    return place;
  }

  /**
   * Says what the rule does.
   *
   * @return one line
   */
  public String summary() {
    return summary;
  }

  /**
   * Tells repairs from rewrites.
   *
   * @return true for a {@link Repair}
   */
  public boolean isRepair() {
    return repair;
  }

  /**
   * Tells whether the rule runs unasked.
   *
   * @return false if {@code propolis.rules.enabled} must name it
   */
  public boolean isOnByDefault() {
    return onByDefault;
  }
}
