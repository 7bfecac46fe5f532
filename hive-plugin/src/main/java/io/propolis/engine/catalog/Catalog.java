package io.propolis.engine.catalog;

import io.propolis.api.Pass;
import io.propolis.api.Registry;
import io.propolis.api.RuleInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Every entry that a server has, whatever its mechanism. Immutable. */
public final class Catalog {
  private final Registry registry;
  private final List<Entry> entries = new ArrayList<>();

  /** Why each of some entries does not fit this Hive, by name. */
  private final Map<String, String> obstacles;

  /** Lists the rules of a registry and the woven ones, and takes all to fit this Hive. */
  public Catalog(Registry registry, Collection<Entry> woven) {
    this(registry, woven, Collections.emptyMap());
  }

  /** Takes the reasons for which some are left out. A woven class that is has no entry. */
  public Catalog(Registry registry, Collection<Entry> woven, Map<String, String> obstacles) {
    this.registry = registry;
    this.obstacles = new TreeMap<>(obstacles);
    Map<String, RuleInfo> infos = new HashMap<>();
    registry.rules().forEach(info -> infos.put(info.name(), info));
    Function<String, RuleInfo> infoOf = name -> Objects.requireNonNull(infos.get(name));
    registry.passes().forEach(pass -> entries.addAll(Entry.of(pass)));
    registry
        .guards()
        .forEach(guard -> entries.add(Entry.of(infoOf.apply(Registry.nameOf(guard)), guard, null)));
    registry.physicalRules().forEach(rule -> entries.add(Entry.of(rule.info(), rule, null)));
    entries.addAll(woven);
  }

  /** Returns the entries in running order within each mechanism; a rule once for each pass. */
  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** Returns each name's first entry. */
  public List<Entry> distinct() {
    Map<String, Entry> byName = new LinkedHashMap<>();
    entries.forEach(entry -> byName.putIfAbsent(entry.name(), entry));
    return new ArrayList<>(byName.values());
  }

  /** Describes each of {@link #distinct}. */
  public List<RuleInfo> describe() {
    return distinct().stream().map(Entry::info).collect(Collectors.toList());
  }

  public List<Pass> passes() {
    return registry.passes();
  }

  /** Names what is left out, which settings may still switch. */
  public Set<String> leftOut() {
    return Collections.unmodifiableSet(obstacles.keySet());
  }

  /** Returns false for an entry that needs a member which this Hive lacks. */
  public boolean fits(Entry entry) {
    return !obstacles.containsKey(entry.name());
  }

  /** Returns a line for each provider and entry that is left out. */
  public List<String> problems() {
    List<String> lines = new ArrayList<>(registry.problems());
    obstacles.forEach((name, why) -> lines.add(name + " is left out: " + why));
    return lines;
  }
}
