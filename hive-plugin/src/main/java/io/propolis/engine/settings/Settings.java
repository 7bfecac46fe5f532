package io.propolis.engine.settings;

import io.propolis.api.Pass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * The {@code propolis.*} settings of one statement. A bad value leaves the default and a warning.
 */
public final class Settings {
  /** The values of {@code propolis.mode}, from the one that changes most to the least. */
  public enum Mode {
    ON,
    REPAIRS,
    SHADOW,
    OFF;

    /** The setting's name. */
    public static final String KEY = "propolis.mode";

    /** Returns the mode that a text names. */
    public static Optional<Mode> of(String typed) {
      return new Choices(new ArrayList<>()).pick(KEY, typed, EnumSet.allOf(Mode.class));
    }

    /** Returns whether Hive runs the plans that Propolis has changed. */
    public boolean acts() {
      return this == ON || this == REPAIRS;
    }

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
  private final SortedMap<String, String> unread;
  private final StatementSettings statement = new StatementSettings();

  /** What counts in place of a bad value, in order: the session's, the file's, the server's. */
  private final List<Map<String, String>> substitutes = new ArrayList<>();

  private final List<String> knownKeys = new ArrayList<>();

  private final Availability availability;
  private final Mode mode;
  private final Detail explain;
  private final boolean force;
  private final boolean strict;
  private final boolean logged;
  private final boolean remembersFallbacks;
  private final Limits limits;
  private final Optional<SampleLimits> sampling;
  private final List<Pass> passes;
  private final RuleSwitches switches;

  /** Reads a session's configuration. */
  public Settings(Configuration conf, Catalog catalog) {
    this(conf, catalog, Overrides.NONE);
  }

  /** Reads a session's configuration, and what overrides it for one statement. */
  public Settings(Configuration conf, Catalog catalog, Overrides overrides) {
    availability = catalog.availability();
    unread = entries(conf, catalog.options());
    Map<String, String> file = overrides.controlFile();
    override(catalog.serverSettings(), file, overrides);
    substitutes.addAll(Arrays.asList(overrides.lastGoodValues(), file, catalog.serverSettings()));
    Mode general = read("mode", (k, v) -> choices.pick(k, v, EnumSet.allOf(Mode.class)), Mode.ON);
    explain =
        read("explain", (k, v) -> choices.pick(k, v, EnumSet.allOf(Detail.class)), Detail.SUMMARY);
    force = read("force", choices::flag, false);
    strict = read("strict", choices::flag, false);
    logged = read("log", choices::flag, true);
    remembersFallbacks = read("fallback.remember", choices::flag, true) && !strict;
    limits =
        new Limits(
            read("limit.firings", choices::positive, 1000),
            read("limit.growth", choices::positive, 20),
            read("limit.steps", choices::positive, 5000),
            read("limit.seconds", choices::positive, 60));
    SampleLimits sampleLimits =
        new SampleLimits(
            lowerable("sample.megabytes", 256),
            lowerable("sample.files", 256),
            lowerable("sample.seconds", 5),
            read("sample.cache", choices::flag, true));
    sampling = read("sample", choices::flag, true) ? Optional.of(sampleLimits) : Optional.empty();
    passes = new ArrayList<>(catalog.registry().passes());
    passes.addAll(new ConfiguredPasses(catalog, choices).takeFrom(unread));
    passes.sort(Pass.ORDER);
    statement.takeFrom(unread, overrides, choices, (key, typed) -> find(key, typed, catalog));
    if (remembersFallbacks) {
      statement.veto(overrides.failedRewrites(), "since the statement had to fall back before");
    }
    boolean stopped = Mode.of(file.getOrDefault(Mode.KEY, "on")).equals(Optional.of(Mode.OFF));
    mode = stopped ? Mode.OFF : statement.limit(general);
    switches =
        new RuleSwitches(
            names("rules.enabled", catalog),
            names("rules.disabled", catalog),
            statement.vetoed,
            mode == Mode.REPAIRS,
            availability,
            conf);
    unread.keySet().forEach(key -> choices.unknownKey(key, knownKeys));
  }

  /** Returns what is wrong with the entries of a control file, for any statement. */
  public static List<String> problemsOf(Map<String, String> entries, Catalog catalog) {
    Configuration conf = new Configuration(false);
    catalog.serverSettings().forEach(conf::set);
    Overrides everyStatement =
        new Overrides() {
          @Override
          public Map<String, String> controlFile() {
            return entries;
          }

          @Override
          public boolean isStatement(String fingerprint) {
            return true;
          }
        };
    return new Settings(conf, catalog, everyStatement).warnings();
  }

  /** Lets the control file replace each value that the session has only inherited. */
  private void override(
      Map<String, String> server, Map<String, String> entries, Overrides overrides) {
    entries.forEach(
        (key, value) -> {
          if (!overrides.isSetBySession(key) && Objects.equals(unread.get(key), server.get(key))) {
            unread.put(key, value);
          }
        });
    unread.values().removeIf(String::isEmpty);
    knownKeys.add(ControlFile.KEY);
    String file = unread.remove(ControlFile.KEY);
    if (file != null && !file.equals(server.get(ControlFile.KEY))) {
      choices.warn(ControlFile.KEY + " is read only when the server starts, from its files or -D");
    }
  }

  /** Returns whether a key is ours. One in the wrong letter case is, and deserves a warning. */
  static boolean isOurs(String key) {
    return key.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  /** Collects our keys that have a value. */
  static SortedMap<String, String> entries(Configuration conf, StartupOptions options) {
    SortedMap<String, String> entries = new TreeMap<>();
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
    return typed == null
        ? fallback
        : parser.apply(key, typed).orElseGet(() -> substitute(key, typed, parser, fallback));
  }

  private <T> T substitute(
      String key, String bad, BiFunction<String, String, Optional<T>> parser, T fallback) {
    return substitutes.stream()
        .map(values -> values.get(key))
        .filter(typed -> typed != null && !typed.equals(bad))
        .distinct()
        .map(typed -> typed.isEmpty() ? Optional.of(fallback) : parser.apply(key, typed))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst()
        .orElse(fallback);
  }

  /** Reads a limit that protects the server, so that a session may only lower it. */
  private int lowerable(String name, int fallback) {
    int wanted = read(name, choices::positive, fallback);
    int ceiling =
        substitute(PREFIX + name, "-", new Choices(new ArrayList<>())::positive, fallback);
    if (wanted > ceiling) {
      choices.warn(PREFIX + name + ": a session cannot raise the server's limit of " + ceiling);
    }
    return Math.min(wanted, ceiling);
  }

  private Set<String> names(String name, Catalog catalog) {
    return find(PREFIX + name, read(name, (key, typed) -> Optional.of(typed), ""), catalog).stream()
        .map(Choices::fold)
        .collect(Collectors.toSet());
  }

  private List<String> find(String key, String list, Catalog catalog) {
    List<String> names = new ArrayList<>();
    for (String item : Choices.items(list)) {
      choices.pick(key, item, RuleSwitches.names(passes, catalog)).ifPresent(names::add);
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

  /** Returns whether a changed statement gets its line in the log. */
  public boolean isLogged() {
    return logged;
  }

  public boolean remembersFallbacks() {
    return remembersFallbacks;
  }

  /** Returns what is denied to this statement alone, and why. */
  public List<String> heldBack() {
    return statement.reasons;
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
