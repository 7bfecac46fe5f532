package io.propolis.cli.fuzz;

import io.propolis.api.RuleInfo;
import io.propolis.rules.Families;
import io.propolis.sandbox.io.InputException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules of a run.
 *
 * @param tested those that are on, and {@linkplain #mustFire mostly} must fire
 * @param repairs those that stay on throughout, tested or not, as they do in production
 */
public record RuleChoice(List<String> tested, List<String> repairs) {
  /** Repairs of constructs that the generator writes seldom or never. */
  private static final Set<String> OUT_OF_REACH =
      Set.of(
          "RepairCharConstant",
          "RepairDistinctCounts",
          "RepairDroppedOffset",
          "RepairFilteredTotal",
          "RepairFrameOfNulls",
          "RepairIgnoreNulls",
          "RepairMovingFrame",
          "RepairNanExtremum",
          "RepairNestedJoinKeys",
          "RepairSelfJoinAlias",
          "RepairSharedStructFields",
          "RepairUnionOfTableFunctions",
          "RepairVariance",
          "RepairWindowKeys",
          "RepairWindowTotals",
          "RepairWindowTypes");

  /**
   * These act only in a write, with several reducers or after another rule. A run has them on, and
   * does not wait for them, since its search for silent rules has none of those.
   */
  private static final Set<String> BY_CHANCE =
      Set.of(
          "LightenAcidWrite",
          "LightenColumnStatistics",
          "SkipSecondShuffle",
          "SplitSkewedPartitions",
          "SplitWindowIntoRanges");

  /** Returns whether a run that tests a rule fails if it never fires. */
  public static boolean mustFire(String rule) {
    return !BY_CHANCE.contains(rule);
  }

  /**
   * Chooses the rules and families named, or without names every rule that is on by default. A
   * repair that is woven, or out of reach, has to act only if it is named itself.
   */
  public static RuleChoice of(List<RuleInfo> registered, List<String> typedNames) {
    Set<String> incidental = new HashSet<>(OUT_OF_REACH);
    // Woven rewrites have no switch to force them. They are on wherever estimates are falsified.
    Families.woven().forEach(type -> incidental.add(type.getSimpleName()));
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
            incidental.contains(rule.name())
                ? rule.isRepair() && names.stream().anyMatch(rule.name()::equalsIgnoreCase)
                : names.isEmpty()
                    ? rule.isOnByDefault()
                    : names.stream().anyMatch(name -> isNamed(rule, name));
    return new RuleChoice(
        namesOf(registered, tested),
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
