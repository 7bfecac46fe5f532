package io.propolis.engine.settings;

import io.propolis.api.Pass;
import io.propolis.api.Registry;
import io.propolis.api.RuleGuard;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRule;
import org.apache.hadoop.conf.Configuration;

/**
 * Decides which rules are on. The narrowest name wins: rule, pass, family, {@code all}. A name in
 * both lists is off, and so is a rule that Hive's exclusion pattern matches.
 */
public final class RuleSwitches {
  private static final String ALL = "all";

  private final Set<String> enabled;
  private final Set<String> disabled;
  private final String exclusion;

  RuleSwitches(Set<String> enabled, Set<String> disabled, Configuration conf) {
    this.enabled = enabled;
    this.disabled = disabled;
    this.exclusion = conf.get("hive.cbo.rule.exclusion.regex", "");
  }

  /** Lists everything that the two settings may name. */
  static Set<String> names(List<Pass> passes, List<RuleGuard> guards) {
    Set<String> names = new LinkedHashSet<>(Arrays.asList(ALL, Registry.REPAIR_FAMILY));
    for (Pass pass : passes) {
      pass.rules().forEach(rule -> names.add(rule.toString()));
      names.add(pass.name());
      names.add(pass.family());
    }
    guards.forEach(guard -> names.add(Registry.nameOf(guard)));
    return names;
  }

  /** Returns the rules of a pass that are on. */
  public List<RelOptRule> rulesOf(Pass pass) {
    return pass.rules().stream()
        .filter(
            rule -> isOn(pass.isOnByDefault(), rule.toString(), pass.name(), pass.family(), ALL))
        .collect(Collectors.toList());
  }

  public boolean isOn(RuleGuard guard) {
    return isOn(true, Registry.nameOf(guard), Registry.REPAIR_FAMILY, ALL);
  }

  /** Returns whether {@code hive.cbo.rule.exclusion.regex} switches a rule off. */
  public boolean isExcluded(String rule) {
    return !exclusion.isEmpty() && rule.matches(exclusion);
  }

  private boolean isOn(boolean byDefault, String... narrowestFirst) {
    if (isExcluded(narrowestFirst[0])) {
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
