package io.propolis.engine.settings;

import io.propolis.api.Pass;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;

/**
 * The {@code propolis.*} settings of one statement. A bad value leaves the default and a warning.
 */
public final class Settings {
  /** The values of {@code propolis.mode}. */
  public enum Mode {
    ON,
    SHADOW,
    OFF;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The values of {@code propolis.explain}, from the least detail to the most. */
  public enum Detail {
    OFF,
    SUMMARY,
    PHASES,
    RULES;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final String PREFIX = "propolis.";

  private final List<String> warnings = new ArrayList<>();
  private final Choices choices = new Choices(warnings);
  private final Map<String, String> unread;
  private final List<String> knownKeys = new ArrayList<>();

  private final Availability availability;
  private final Mode mode;
  private final Detail explain;
  private final boolean force;
  private final boolean strict;
  private final Limits limits;
  private final Optional<SampleLimits> sampling;
  private final List<Pass> passes;
  private final RuleSwitches switches;

  /** Reads a session's configuration. */
  public Settings(Configuration conf, Catalog catalog) {
    availability = catalog.availability();
    unread = entries(conf, catalog.options());
    mode = read("mode", (k, v) -> choices.pick(k, v, EnumSet.allOf(Mode.class)), Mode.ON);
    explain =
        read("explain", (k, v) -> choices.pick(k, v, EnumSet.allOf(Detail.class)), Detail.SUMMARY);
    force = read("force", choices::flag, false);
    strict = read("strict", choices::flag, false);
    limits =
        new Limits(
            read("limit.firings", choices::positive, 1000),
            read("limit.growth", choices::positive, 20),
            read("limit.steps", choices::positive, 5000),
            read("limit.seconds", choices::positive, 60));
    SampleLimits sampleLimits =
        new SampleLimits(
            read("sample.megabytes", choices::positive, 256),
            read("sample.files", choices::positive, 256),
            read("sample.seconds", choices::positive, 5));
    sampling = read("sample", choices::flag, true) ? Optional.of(sampleLimits) : Optional.empty();
    passes = new ArrayList<>(catalog.registry().passes());
    passes.addAll(new ConfiguredPasses(catalog, choices).takeFrom(unread));
    passes.sort(Pass.ORDER);
    switches =
        new RuleSwitches(
            names("rules.enabled", catalog), names("rules.disabled", catalog), availability, conf);
    unread.keySet().forEach(key -> choices.unknownKey(key, knownKeys));
  }

  /** Returns whether a key is ours. One in the wrong letter case is, and deserves a warning. */
  static boolean isOurs(String key) {
    return key.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** Collects our keys that have a value. */
  static Map<String, String> entries(Configuration conf, StartupOptions options) {
    Map<String, String> entries = new TreeMap<>();
    for (Map.Entry<String, String> entry : conf) {
      if (isOurs(entry.getKey())) {
        entries.put(entry.getKey(), expanded(conf, entry));
      }
    }
    entries.putAll(options.notOverriddenIn(conf));
    entries.values().removeIf(value -> value.trim().isEmpty());
    return entries;
  }

  /** Fills in variables such as {@code ${env.MODE}}, unless they never end. */
  private static String expanded(Configuration conf, Map.Entry<String, String> entry) {
    try {
      return conf.get(entry.getKey(), "");
    } catch (IllegalStateException e) {
      return entry.getValue();
    }
  }

  private <T> T read(String name, BiFunction<String, String, Optional<T>> parser, T fallback) {
    String key = PREFIX + name;
    knownKeys.add(key);
    String typed = unread.remove(key);
    return typed == null ? fallback : parser.apply(key, typed).orElse(fallback);
  }

  private Set<String> names(String name, Catalog catalog) {
    Set<String> names = new HashSet<>();
    for (String item : Choices.items(read(name, (key, typed) -> Optional.of(typed), ""))) {
      choices
          .pick(PREFIX + name, item, RuleSwitches.names(passes, catalog))
          .ifPresent(found -> names.add(Choices.fold(found)));
    }
    return names;
  }

  public Mode mode() {
    return mode;
  }

  public Detail explain() {
    return explain;
  }

  public boolean isForced() {
    return force;
  }

  public boolean isStrict() {
    return strict;
  }

  public Limits limits() {
    return limits;
  }

  /** Returns what the statement may read for estimates; nothing if sampling is off. */
  public Optional<SampleLimits> sampling() {
    return sampling;
  }

  /** Returns the registered and the configured passes, in running order. */
  public List<Pass> passes() {
    return passes;
  }

  public Availability availability() {
    return availability;
  }

  public RuleSwitches switches() {
    return switches;
  }

  public List<String> warnings() {
    return warnings;
  }
}
