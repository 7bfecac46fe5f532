package io.propolis.api;

import org.apache.calcite.plan.RelOptRule;

/** Describes a rule, a guard or a workaround. */
public final class RuleInfo {
  private final String name;
  private final String family;
  private final String place;
  private final String summary;
  private final boolean repair;
  private final boolean onByDefault;

  /** Takes what the methods of these names return. */
  public RuleInfo(
      String name,
      String family,
      String place,
      String summary,
      boolean repair,
      boolean onByDefault) {
    this.name = name;
    this.family = family;
    this.place = place;
    this.summary = summary;
    this.repair = repair;
    this.onByDefault = onByDefault;
  }

  /** Describes a rule as one pass runs it. */
  public RuleInfo(RelOptRule rule, Pass pass) {
    this(
        rule.toString(),
        pass.family(),
        pass.place().toString(),
        rule instanceof HiveRule ? ((HiveRule<?>) rule).summary() : rule.getClass().getName(),
        pass.isRepair(),
        pass.isOnByDefault());
  }

  RuleInfo(RuleGuard guard) {
    this(
        Registry.nameOf(guard),
        Registry.REPAIR_FAMILY,
        "in " + guard.phase(),
        guard.summary(),
        true,
        true);
  }

  /** Returns the name that EXPLAIN and settings use. */
  public String name() {
    return name;
  }

  /** Returns the name by which settings switch it together with its kin. */
  public String family() {
    return family;
  }

  /** Returns where it first runs, such as {@code after ppd}. */
  public String place() {
    return place;
  }

  /** Returns one line on what it does. */
  public String summary() {
    return summary;
  }

  /** Returns whether it is a {@link Repair}. */
  public boolean isRepair() {
    return repair;
  }

  /** Returns false if {@code propolis.rules.enabled} must name it. */
  public boolean isOnByDefault() {
    return onByDefault;
  }
}
