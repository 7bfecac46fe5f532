package io.propolis.sandbox.fuzz;

import io.propolis.api.RuleInfo;
import io.propolis.api.spi.Snapshots;
import io.propolis.sandbox.cli.InputException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules of a run.
 *
 * @param tested those that must fire
 * @param repairs those that stay on throughout, tested or not, as they do in production
 */
record RuleChoice(List<String> tested, List<String> repairs) {
  /** Chooses the rules and families named, or without names every rule that is on by default. */
  static RuleChoice of(List<RuleInfo> registered, List<String> typedNames) {
    List<String> names =
        typedNames.stream().map(String::strip).filter(name -> !name.isEmpty()).toList();
    for (String name : names) {
      if (registered.stream().noneMatch(rule -> isNamed(rule, name))) {
        throw new InputException(
            "No rule or family is named '%s'. Choose from: %s"
                .formatted(name, String.join(", ", choices(registered))));
      }
    }
    Predicate<RuleInfo> tested =
        rule ->
            names.isEmpty()
                ? rule.isOnByDefault()
                : names.stream().anyMatch(name -> isNamed(rule, name));
    return new RuleChoice(
        namesOf(registered, tested.and(rule -> !needsStorageHandler(rule))),
        namesOf(
            registered, rule -> rule.isRepair() && (rule.isOnByDefault() || tested.test(rule))));
  }

  RuleChoice repairsOnly() {
    return new RuleChoice(List.of(), repairs);
  }

  List<String> all() {
    return withRepairs(tested);
  }

  List<String> withRepairs(List<String> rules) {
    return Stream.concat(rewritesAmong(rules).stream(), repairs.stream()).toList();
  }

  List<String> rewritesAmong(List<String> rules) {
    return rules.stream().filter(rule -> !repairs.contains(rule)).toList();
  }

  /** No table of the fuzzer's has snapshots. */
  private static boolean needsStorageHandler(RuleInfo rule) {
    return rule.name().equals(Snapshots.REPAIR);
  }

  private static boolean isNamed(RuleInfo rule, String name) {
    return rule.name().equalsIgnoreCase(name) || rule.family().equalsIgnoreCase(name);
  }

  private static List<String> namesOf(List<RuleInfo> rules, Predicate<RuleInfo> wanted) {
    return rules.stream().filter(wanted).map(RuleInfo::name).toList();
  }

  private static List<String> choices(List<RuleInfo> rules) {
    return Stream.concat(rules.stream().map(RuleInfo::family), rules.stream().map(RuleInfo::name))
        .distinct()
        .toList();
  }
}
