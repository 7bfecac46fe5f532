package io.propolis.engine.settings;

import io.propolis.api.Pass;
import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import io.propolis.api.RuleInfo;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.hadoop.conf.Configuration;

/**
 * Decides which rules are on. The narrowest name wins: rule, pass, family, {@code all}. A name in
 * both lists is off, and so is a rule that Hive's exclusion pattern matches, or that is vetoed for
 * the statement under any of its names.
 */
public final class RuleSwitches {
  /** The family of the workarounds that are no repairs. */
  public static final String WORKAROUND_FAMILY = "workaround";

  /** The family of the rewrites that work by advice, and of the ordering of joins. */
  public static final String GRAPH_FAMILY = "graph";

  private static final String ALL = "all";

  private final Set<String> enabled;
  private final Set<String> disabled;
  private final Set<String> vetoed;
  private final boolean repairsOnly;
  private final Availability availability;
  private final String exclusion;

  RuleSwitches(
      Set<String> enabled,
      Set<String> disabled,
      Set<String> vetoed,
      boolean repairsOnly,
      Availability availability,
      Configuration conf) {
    this.vetoed = vetoed;
    this.repairsOnly = repairsOnly;
    this.availability = availability;
    this.enabled = enabled;
    this.disabled = disabled;
    this.exclusion = conf.get("hive.cbo.rule.exclusion.regex", "");
  }

  /** Lists everything that the two settings may name. */
  static Set<String> names(List<Pass> passes, Catalog catalog) {
    Set<String> names =
        new LinkedHashSet<>(Arrays.asList(ALL, Registry.REPAIR_FAMILY, WORKAROUND_FAMILY));
    for (Pass pass : passes) {
      pass.rules().forEach(rule -> names.add(rule.toString()));
      names.add(pass.name());
      names.add(pass.family());
    }
    for (RuleInfo rule : catalog.registry().rules()) {
      names.add(rule.name());
      names.add(rule.family());
    }
    names.addAll(catalog.availability().workarounds);
    return names;
  }

  /** Returns the rules of a pass that are on. */
  public List<RelOptRule> rulesOf(Pass pass) {
    return pass.rules().stream()
        .filter(rule -> pass.isRepair() || !repairsOnly)
        .filter(
            rule -> isOn(pass.isOnByDefault(), rule.toString(), pass.name(), pass.family(), ALL))
        .collect(Collectors.toList());
  }

  public boolean isOn(RuleGuard guard) {
    return isOn(true, Registry.nameOf(guard), Registry.REPAIR_FAMILY, ALL);
  }

  public boolean isOn(PhysicalRule<?> rule) {
    RuleInfo info = rule.info();
    return (info.isRepair() || !repairsOnly)
        && isOn(info.isOnByDefault(), info.name(), info.family(), ALL);
  }

  /** Returns whether a rewrite is on that works by advice, and belongs to no pass. */
  public boolean isRewriteOn(String name) {
    return !repairsOnly && isOn(true, name, GRAPH_FAMILY, ALL);
  }

  /** One that is no repair keeps other rules safe, so only its name and its family reach it. */
  public boolean isWorkaroundOn(String name, boolean isRepair) {
    return isRepair
        ? isOn(true, name, Registry.REPAIR_FAMILY, ALL)
        : isSwitchedOn(true, name, WORKAROUND_FAMILY);
  }

  /** Returns whether {@code hive.cbo.rule.exclusion.regex} switches a rule off. */
  public boolean isExcluded(String rule) {
    return !exclusion.isEmpty() && rule.matches(exclusion);
  }

  private boolean isOn(boolean byDefault, String... narrowestFirst) {
    return !isExcluded(narrowestFirst[0])
        && !availability.obstacles.containsKey(narrowestFirst[0])
        && isSwitchedOn(byDefault, narrowestFirst);
  }

  private boolean isSwitchedOn(boolean byDefault, String... narrowestFirst) {
    if (!vetoed.isEmpty()
        && Arrays.stream(narrowestFirst).map(Choices::fold).anyMatch(vetoed::contains)) {
      return false;
    }
    if (enabled.isEmpty() && disabled.isEmpty()) {
      return byDefault;
    }
    for (String name : narrowestFirst) {
      if (disabled.contains(Choices.fold(name))) {
        return false;
      }
      if (enabled.contains(Choices.fold(name))) {
        return true;
      }
    }
    return byDefault;
  }
}
