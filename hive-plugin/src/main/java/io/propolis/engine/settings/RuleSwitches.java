package io.propolis.engine.settings;

import io.propolis.engine.catalog.Entry;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * Decides which rules are on. The narrowest name wins: rule, pass, family, {@code all}. A name in
 * both lists is off, and so is a rule that Hive's exclusion pattern matches, or that is vetoed for
 * the statement under any of its names.
 */
final class RuleSwitches {
  private final Set<String> enabled;
  private final Set<String> disabled;
  private final Set<String> vetoed;
  private final String exclusion;

  /** Takes folded names. */
  RuleSwitches(Set<String> enabled, Set<String> disabled, Set<String> vetoed, Configuration conf) {
    this.enabled = enabled;
    this.disabled = disabled;
    this.vetoed = vetoed;
    this.exclusion = conf.get("hive.cbo.rule.exclusion.regex", "");
  }

  boolean isExcluded(String rule) {
    return !exclusion.isEmpty() && rule.matches(exclusion);
  }

  boolean isOn(Entry entry) {
    if (entry.role() != Entry.Role.WORKAROUND && isExcluded(entry.name())) {
      return false;
    }
    if (enabled.isEmpty() && disabled.isEmpty() && vetoed.isEmpty()) {
      return entry.info().isOnByDefault();
    }
    List<String> names = entry.switches().stream().map(Choices::fold).collect(Collectors.toList());
    return names.stream().noneMatch(vetoed::contains)
        && names.stream()
            .filter(name -> disabled.contains(name) || enabled.contains(name))
            .findFirst()
            .map(name -> !disabled.contains(name))
            .orElse(entry.info().isOnByDefault());
  }
}
