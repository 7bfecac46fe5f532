package io.propolis.engine.settings;

import io.propolis.engine.catalog.Catalog;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRule;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What the server's own configuration says, which sessions inherit, and the rules that a configured
 * pass may use. This is the only place that loads a class by name, and it runs once, so no session
 * can.
 */
public final class ServerSettings {
  private final Catalog catalog;
  private final StartupOptions options;
  private final Map<String, String> values;
  private final @Nullable String controlFile;
  private final Map<String, RelOptRule> rules = new LinkedHashMap<>();
  private final Map<String, String> unloadable = new HashMap<>();

  /** Loads the classes that {@code propolis.pass.*.rules} names in the server's configuration. */
  public ServerSettings(
      Catalog catalog, Configuration serverConf, StartupOptions options, ClassLoader loader) {
    this.catalog = catalog;
    this.options = options;
    catalog.passes().forEach(pass -> pass.rules().forEach(r -> rules.put(r.toString(), r)));
    values = Settings.entries(serverConf, options);
    Map<String, String> trusted = Settings.entries(serverConf, options.onJvmCommandLine());
    controlFile = trusted.get(Setting.CONTROL_FILE.key);
    trusted.entrySet().stream()
        .filter(entry -> ConfiguredPasses.isRuleList(entry.getKey()))
        .flatMap(entry -> Choices.items(entry.getValue()).stream())
        .filter(ServerSettings::isClassName)
        .forEach(name -> load(name, loader));
  }

  public Catalog catalog() {
    return catalog;
  }

  /** Returns the path that the server's configuration gives its {@link ControlFile}. */
  public Optional<String> controlFile() {
    return Optional.ofNullable(controlFile).map(String::trim);
  }

  /** Returns the settings that a session inherits. */
  Map<String, String> values() {
    return values;
  }

  StartupOptions options() {
    return options;
  }

  Optional<RelOptRule> find(String key, String name, Choices choices) {
    if (!isClassName(name)) {
      return choices.pick(key, name, rules.keySet()).map(rules::get);
    }
    RelOptRule rule = rules.get(name);
    if (rule == null) {
      String why =
          unloadable.getOrDefault(name, "classes load only from the server's configuration");
      choices.warn(key + ": " + Choices.quote(name) + " is not loaded: " + why);
    }
    return Optional.ofNullable(rule);
  }

  private static boolean isClassName(String name) {
    return name.contains(".");
  }

  private void load(String name, ClassLoader loader) {
    try {
      rules.put(name, RelOptRule.class.cast(instantiate(name, loader)));
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      unloadable.put(name, e.toString());
    }
  }

  /**
   * Reads {@code Class#FIELD}, else a class's {@code INSTANCE}, else calls its plain constructor.
   */
  private static Object instantiate(String name, ClassLoader loader)
      throws ReflectiveOperationException {
    String[] parts = name.split("#", 2);
    Class<?> type = Class.forName(parts[0], false, loader);
    if (parts.length == 2) {
      return type.getField(parts[1]).get(null);
    }
    for (Field field : type.getFields()) {
      if (field.getName().equals("INSTANCE") && field.getDeclaringClass() == type) {
        return field.get(null);
      }
    }
    return type.asSubclass(RelOptRule.class).getConstructor().newInstance();
  }
}
