package io.propolis.engine.catalog;

import io.propolis.api.Pass;
import io.propolis.api.RuleInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.jspecify.annotations.Nullable;

/** One thing that can change a plan: a rule in a pass, a guard, a physical rule or a woven one. */
public final class Entry {
  /** The name that switches every rewrite and repair. */
  private static final String ALL = "all";

  /** What an entry is for, which decides the modes that it runs in and what its failure means. */
  public enum Role {
    /** Keeps the rows, and aims at speed. */
    REWRITE,
    /** Corrects rows that stock Hive gets wrong. */
    REPAIR,
    /** Keeps Hive from failing on a right plan. */
    WORKAROUND
  }

  private final RuleInfo info;
  private final Role role;
  private final Object rule;
  private final @Nullable Pass pass;

  /** Describes an entry that is in no pass. */
  public Entry(RuleInfo info, Role role, Object rule) {
    this(info, role, rule, null);
  }

  private Entry(RuleInfo info, Role role, Object rule, @Nullable Pass pass) {
    this.info = info;
    this.role = role;
    this.rule = rule;
    this.pass = pass;
  }

  static Entry of(RuleInfo info, Object rule, @Nullable Pass pass) {
    return new Entry(info, info.isRepair() ? Role.REPAIR : Role.REWRITE, rule, pass);
  }

  /** Returns an entry for each rule of a pass. */
  public static List<Entry> of(Pass pass) {
    List<Entry> entries = new ArrayList<>();
    for (RelOptRule rule : pass.rules()) {
      entries.add(of(new RuleInfo(rule, pass), rule, pass));
    }
    return entries;
  }

  public RuleInfo info() {
    return info;
  }

  public String name() {
    return info.name();
  }

  public Role role() {
    return role;
  }

  /** Returns the object that does the work. Its base class is the entry's mechanism. */
  public Object rule() {
    return rule;
  }

  public Optional<Pass> pass() {
    return Optional.ofNullable(pass);
  }

  /**
   * Lists the names by which settings switch it, the narrowest first. {@code all} does not reach a
   * workaround, because the rules that stay on need it.
   */
  public List<String> switches() {
    List<String> names = new ArrayList<>();
    names.add(name());
    pass().ifPresent(it -> names.add(it.name()));
    names.add(info.family());
    if (role != Role.WORKAROUND) {
      names.add(ALL);
    }
    return names;
  }

  @Override
  public String toString() {
    return name();
  }
}
