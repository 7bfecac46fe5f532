package io.propolis.hive.statement;

import io.propolis.api.Pass;
import io.propolis.api.PhysicalRule;
import io.propolis.api.Registry;
import io.propolis.api.Repair;
import io.propolis.engine.settings.RuleSwitches;
import io.propolis.engine.settings.Settings;
import io.propolis.weave.Installer;
import java.util.StringJoiner;

/**
 * The results cache serves all sessions, by query text. Sessions may differ in their rows only by
 * their repairs and by passes of their own making, so the key names those.
 */
final class CacheKey {
  private CacheKey() {}

  static String suffix(Settings settings) {
    if (!settings.mode().acts()) {
      return "";
    }
    Registry registry = Server.catalog().registry();
    RuleSwitches switches = settings.switches();
    StringJoiner suffix = new StringJoiner(" ", "\n-- Propolis: ", "").setEmptyValue("");
    registry.guards().stream().filter(switches::isOn).map(Registry::nameOf).forEach(suffix::add);
    for (Pass pass : settings.passes()) {
      if (pass.isRepair() || !pass.isOnByDefault() || !registry.passes().contains(pass)) {
        switches.rulesOf(pass).forEach(rule -> suffix.add(rule + "@" + pass.place()));
      }
    }
    registry.physicalRules().stream()
        .filter(switches::isOn)
        .map(PhysicalRule::info)
        .filter(rule -> rule.isRepair() || !rule.isOnByDefault())
        .forEach(rule -> suffix.add(rule.name()));
    Installer.installed().keySet().stream()
        .filter(Repair.class::isAssignableFrom)
        .map(Class::getSimpleName)
        .filter(name -> switches.isWorkaroundOn(name, true))
        .forEach(suffix::add);
    return suffix.toString();
  }
}
