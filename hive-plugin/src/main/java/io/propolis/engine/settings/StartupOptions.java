package io.propolis.engine.settings;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/**
 * The settings that the server was started with, by {@code -D} or {@code --hiveconf}. Both become
 * system properties. They override the server's files, and a session overrides them.
 */
public final class StartupOptions {

  /** What Hadoop gives as the source of a value that was set, and not read from a file. */
  private static final String SET = "programmatically";

  private final Map<String, String> values;
  private final Supplier<List<String>> jvmArguments;

  private StartupOptions(Map<String, String> values, Supplier<List<String>> jvmArguments) {
    this.values = values;
    this.jvmArguments = jvmArguments;
  }

  /** Picks the settings out of system properties. */
  public static StartupOptions of(Properties properties, Supplier<List<String>> jvmArguments) {
    Map<String, String> values = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      if (Settings.isOurs(key) && !belongsToTools(key)) {
        values.put(key, properties.getProperty(key, ""));
      }
    }
    // Hive ignores an empty property too.
    values.values().removeIf(String::isEmpty);
    return new StartupOptions(values, jvmArguments);
  }

  /** The sandbox has properties of its own, and Maven hands a rule author's on to the tests. */
  private static boolean belongsToTools(String key) {
    return key.matches("propolis\\.(home|version|sandbox\\..*)");
  }

  public Map<String, String> all() {
    return Collections.unmodifiableMap(values);
  }

  /** Returns those for which a configuration has no value, or only that of a file. */
  public Map<String, String> notOverriddenIn(Configuration conf) {
    Map<String, String> valid = new TreeMap<>(values);
    valid.keySet().removeIf(key -> isSetIn(conf, key));
    return valid;
  }

  private static boolean isSetIn(Configuration conf, String key) {
    String[] sources = conf.getRaw(key) == null ? null : conf.getPropertySources(key);
    return sources != null && sources.length > 0 && sources[sources.length - 1].equals(SET);
  }

  /**
   * Returns those that {@code -D} gave. Any other may stem from a session's {@code SET system:}.
   */
  StartupOptions onJvmCommandLine() {
    Map<String, String> given = new TreeMap<>(values);
    given
        .entrySet()
        .removeIf(e -> !jvmArguments.get().contains("-D" + e.getKey() + "=" + e.getValue()));
    return new StartupOptions(given, jvmArguments);
  }
}
