package io.propolis.engine.settings;

import io.propolis.api.Pass;
import io.propolis.engine.catalog.Catalog;
import io.propolis.engine.catalog.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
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

    /** Returns the mode that a text names. */
    public static Optional<Mode> of(String typed) {
      return Setting.MODE.parse(new Choices(new ArrayList<>()), Setting.MODE.key, typed);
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
    ESTIMATES,
    PHASES,
    RULES;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final List<String> warnings = new ArrayList<>();
  private final Choices choices = new Choices(warnings);
  private final SortedMap<String, String> unread;
  private final StatementSettings statement = new StatementSettings();

  /** What counts in place of a bad value, in order: the session's, the file's, the server's. */
  private final List<Map<String, String>> substitutes = new ArrayList<>();

  private final List<String> knownKeys = new ArrayList<>();

  private final Catalog catalog;
  private final Mode mode;
  private final Detail explain;
  private final boolean force;
  private final boolean strict;
  private final boolean logged;
  private final boolean remembersFallbacks;
  private final Limits limits;
  private final Optional<SampleLimits> sampling;
  private final List<Pass> passes;
  private final List<Entry> entries;
  private final RuleSwitches switches;

  /** Reads a session's configuration. */
  public Settings(Configuration conf, ServerSettings server) {
    this(conf, server, Overrides.NONE);
  }

  /** Reads a session's configuration, and what overrides it for one statement. */
  public Settings(Configuration conf, ServerSettings server, Overrides overrides) {
    catalog = server.catalog();
    unread = entries(conf, server.options());
    Map<String, String> file = overrides.controlFile();
    override(server.values(), file, overrides);
    substitutes.addAll(Arrays.asList(overrides.lastGoodValues(), file, server.values()));
    Mode general = read(Setting.MODE);
    explain = read(Setting.EXPLAIN);
    force = read(Setting.FORCE);
    strict = read(Setting.STRICT);
    logged = read(Setting.LOG);
    remembersFallbacks = read(Setting.REMEMBER_FALLBACKS) && !strict;
    limits =
        new Limits(
            read(Setting.MAX_FIRINGS),
            read(Setting.MAX_GROWTH),
            read(Setting.MAX_STEPS),
            read(Setting.MAX_SECONDS));
    SampleLimits sampleLimits =
        new SampleLimits(
            lowerable(Setting.SAMPLE_MEGABYTES),
            lowerable(Setting.SAMPLE_FILES),
            lowerable(Setting.SAMPLE_SECONDS),
            read(Setting.SAMPLE_MIN_ROWS),
            read(Setting.SAMPLE_CACHE));
    sampling = read(Setting.SAMPLE) ? Optional.of(sampleLimits) : Optional.empty();
    passes = new ArrayList<>(catalog.passes());
    entries = new ArrayList<>(catalog.entries());
    for (Pass pass : ConfiguredPasses.takeFrom(unread, server, choices)) {
      passes.add(pass);
      entries.addAll(Entry.of(pass));
    }
    passes.sort(Pass.ORDER);
    statement.takeFrom(unread, overrides, choices, this::find);
    if (remembersFallbacks) {
      statement.veto(overrides.failedRewrites(), "since the statement had to fall back before");
    }
    boolean stopped =
        Mode.of(file.getOrDefault(Setting.MODE.key, "on")).equals(Optional.of(Mode.OFF));
    mode = stopped ? Mode.OFF : statement.limit(general);
    switches =
        new RuleSwitches(names(Setting.ENABLED), names(Setting.DISABLED), statement.vetoed, conf);
    unread.keySet().forEach(key -> choices.unknownKey(key, knownKeys));
  }

  /** Returns what is wrong with the entries of a control file, for any statement. */
  public static List<String> problemsOf(Map<String, String> entries, ServerSettings server) {
    return under(entries, server, true).warnings();
  }

  /** Returns the settings of a session that sets none, under the entries of a control file. */
  public static Settings inForce(Map<String, String> entries, ServerSettings server) {
    return under(entries, server, false);
  }

  private static Settings under(
      Map<String, String> entries, ServerSettings server, boolean isEveryStatement) {
    Configuration conf = new Configuration(false);
    server.values().forEach(conf::set);
    Overrides overrides =
        new Overrides() {
          @Override
          public Map<String, String> controlFile() {
            return entries;
          }

          @Override
          public boolean isStatement(String fingerprint) {
            return isEveryStatement;
          }
        };
    return new Settings(conf, server, overrides);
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
    knownKeys.add(Setting.CONTROL_FILE.key);
    String file = unread.remove(Setting.CONTROL_FILE.key);
    if (file != null && !file.equals(server.get(Setting.CONTROL_FILE.key))) {
      choices.warn(
          Setting.CONTROL_FILE.key + " is read only when the server starts, from its files or -D");
    }
  }

  /** Returns whether a key is ours. One in the wrong letter case is, and deserves a warning. */
  static boolean isOurs(String key) {
    return key.regionMatches(true, 0, Setting.PREFIX, 0, Setting.PREFIX.length());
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

  private <T> T read(Setting<T> setting) {
    knownKeys.add(setting.key);
    String typed = unread.remove(setting.key);
    return typed == null
        ? setting.defaultValue
        : setting
            .parse(choices, setting.key, typed)
            .orElseGet(() -> substitute(setting, typed, choices));
  }

  private <T> T substitute(Setting<T> setting, String bad, Choices parser) {
    return substitutes.stream()
        .map(values -> values.get(setting.key))
        .filter(typed -> typed != null && !typed.equals(bad))
        .distinct()
        .map(
            typed ->
                typed.isEmpty()
                    ? Optional.of(setting.defaultValue)
                    : setting.parse(parser, setting.key, typed))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst()
        .orElse(setting.defaultValue);
  }

  /** Reads a limit that protects the server, so that a session may only lower it. */
  private int lowerable(Setting<Integer> setting) {
    int wanted = read(setting);
    int ceiling = substitute(setting, "-", new Choices(new ArrayList<>()));
    if (wanted > ceiling) {
      choices.warn(setting.key + ": a session cannot raise the server's limit of " + ceiling);
    }
    return Math.min(wanted, ceiling);
  }

  private Set<String> names(Setting<String> setting) {
    return find(setting.key, read(setting)).stream().map(Choices::fold).collect(Collectors.toSet());
  }

  private List<String> find(String key, String list) {
    List<String> names = new ArrayList<>();
    if (!list.isEmpty()) {
      Set<String> known = new LinkedHashSet<>(catalog.leftOut());
      entries.forEach(entry -> known.addAll(entry.switches()));
      Choices.items(list).forEach(item -> choices.pick(key, item, known).ifPresent(names::add));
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

  /** Returns whether a statement gets its lines in the log. */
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

  /** Returns the catalog's entries, and those of the configured passes. */
  public List<Entry> entries() {
    return entries;
  }

  public Catalog catalog() {
    return catalog;
  }

  /** Returns whether an entry fits this Hive and its switches are on, whatever the mode. */
  public boolean isSwitchedOn(Entry entry) {
    return catalog.fits(entry) && switches.isOn(entry);
  }

  /** Returns whether {@code hive.cbo.rule.exclusion.regex} switches one of Hive's rules off. */
  public boolean isExcluded(String rule) {
    return switches.isExcluded(rule);
  }

  public List<String> warnings() {
    return warnings;
  }
}
