package io.propolis.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The passes and guards of every {@link PassProvider}. Immutable. A provider that is broken, or
 * that takes a name already in use, is left out whole and listed in {@link #problems}.
 */
public final class Registry {
  /** The family of every {@link RuleGuard}. */
  public static final String REPAIR_FAMILY = "repair";

  /** The family of the rules that plant Propolis's own operators. */
  public static final String OPERATOR_FAMILY = "operator";

  /**
   * A class path that cannot be read fails on every attempt, so the search has to end by itself.
   */
  private static final int MAX_PROBLEMS = 100;

  private final List<Pass> passes = new ArrayList<>();
  private final List<RuleGuard> guards = new ArrayList<>();
  private final List<PhysicalRule<?>> physicalRules = new ArrayList<>();
  private final List<RuleInfo> rules = new ArrayList<>();

  /** A provider's code is asked for these once, while its failure can still leave it out. */
  private final IdentityHashMap<Object, RuleInfo> described = new IdentityHashMap<>();

  private final List<String> problems = new ArrayList<>();

  /** What holds each lower-case name, so that one rule may serve in several passes. */
  private final Map<String, Object> owners = new HashMap<>();

  private Registry() {}

  /** Finds providers with {@link ServiceLoader}. */
  public static Registry load(ClassLoader loader) {
    List<PassProvider> providers = new ArrayList<>();
    List<String> unloadable = new ArrayList<>();
    Iterator<PassProvider> found = ServiceLoader.load(PassProvider.class, loader).iterator();
    while (unloadable.size() < MAX_PROBLEMS) {
      try {
        if (!found.hasNext()) {
          break;
        }
        providers.add(found.next());
      } catch (ServiceConfigurationError | LinkageError e) {
        String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
        unloadable.add("a provider is left out: " + e + cause);
      }
    }
    Registry registry = of(providers);
    registry.problems.addAll(unloadable);
    return registry;
  }

  /**
   * Registers the given providers. Where two want one name, a bundled provider wins, and otherwise
   * the one whose class name sorts first; the order of the class path plays no part.
   */
  public static Registry of(List<? extends PassProvider> providers) {
    Registry registry = new Registry();
    providers.stream()
        .sorted(
            Comparator.comparing(
                (PassProvider provider) -> provider.getClass().getName(),
                Comparator.comparing((String name) -> !name.startsWith("io.propolis.rules."))
                    .thenComparing(Comparator.naturalOrder())))
        .forEachOrdered(registry::add);
    registry.passes.sort(Pass.ORDER);
    registry.physicalRules.sort(Comparator.comparing(rule -> !(rule instanceof Repair)));
    registry.describe();
    return registry;
  }

  private void add(PassProvider provider) {
    try {
      List<Pass> newPasses = provider.passes();
      List<RuleGuard> newGuards = provider.guards();
      List<PhysicalRule<?>> newRules = provider.physicalRules();
      Map<String, Object> claimed = new HashMap<>(owners);
      for (Pass pass : newPasses) {
        claim(claimed, "pass " + pass.name(), pass);
        pass.rules().forEach(rule -> claim(claimed, "rule " + rule, rule.getClass()));
      }
      IdentityHashMap<Object, RuleInfo> infos = new IdentityHashMap<>();
      newGuards.forEach(guard -> infos.put(guard, new RuleInfo(guard)));
      newRules.forEach(rule -> infos.put(rule, rule.info()));
      infos.forEach((rule, info) -> claim(claimed, "rule " + info.name(), rule));
      described.putAll(infos);
      owners.putAll(claimed);
      physicalRules.addAll(newRules);
      passes.addAll(newPasses);
      guards.addAll(newGuards);
    } catch (RuntimeException | Error e) {
      problems.add("provider " + provider.getClass().getName() + " is left out: " + e);
    }
  }

  private static void claim(Map<String, Object> claimed, String name, Object owner) {
    Object earlier = claimed.putIfAbsent(name.toLowerCase(Locale.ROOT), owner);
    if (earlier != null && !earlier.equals(owner)) {
      throw new IllegalStateException(name + " is already registered");
    }
  }

  /** Returns a guard's name, as EXPLAIN and settings use it. */
  public static String nameOf(RuleGuard guard) {
    return guard.getClass().getSimpleName();
  }

  /** Returns the passes in {@link Pass#ORDER}. */
  public List<Pass> passes() {
    return Collections.unmodifiableList(passes);
  }

  /** Returns the guards. */
  public List<RuleGuard> guards() {
    return Collections.unmodifiableList(guards);
  }

  /** Returns the physical rules, the repairs first. */
  public List<PhysicalRule<?>> physicalRules() {
    return Collections.unmodifiableList(physicalRules);
  }

  /** Describes each once: the rules in running order, then the guards, then the physical rules. */
  public List<RuleInfo> rules() {
    return Collections.unmodifiableList(rules);
  }

  private void describe() {
    Map<String, RuleInfo> byName = new LinkedHashMap<>();
    Stream.of(
            passes.stream().flatMap(pass -> pass.rules().stream().map(r -> new RuleInfo(r, pass))),
            guards.stream().map(described::get),
            physicalRules.stream().map(described::get))
        .flatMap(Function.identity())
        .forEachOrdered(info -> byName.putIfAbsent(info.name(), info));
    rules.addAll(byName.values());
  }

  /** Returns a line for each provider that was left out, with the reason. */
  public List<String> problems() {
    return Collections.unmodifiableList(problems);
  }
}
