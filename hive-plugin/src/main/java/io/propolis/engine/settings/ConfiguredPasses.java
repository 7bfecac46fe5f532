package io.propolis.engine.settings;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** Builds the passes that {@code propolis.pass.NAME.*} define. One with any mistake is left out. */
final class ConfiguredPasses {
  private static final Pattern KEY = Pattern.compile("(propolis\\.pass\\.([^.]+)\\.)([^.]+)");
  private static final List<String> PROPERTIES =
      Arrays.asList("before", "after", "rules", "order", "limit", "grouped", "pushdown");

  private final Catalog catalog;
  private final Choices choices;

  ConfiguredPasses(Catalog catalog, Choices choices) {
    this.catalog = catalog;
    this.choices = choices;
  }

  static boolean isRuleList(String key) {
    Matcher matcher = KEY.matcher(key);
    return matcher.matches() && matcher.group(3).equals("rules");
  }

  /** Removes the keys of passes from the settings, and returns the passes. */
  List<Pass> takeFrom(Map<String, String> settings) {
    Map<String, Map<String, String>> definitions = new TreeMap<>();
    for (Map.Entry<String, String> entry : new TreeMap<>(settings).entrySet()) {
      Matcher key = KEY.matcher(entry.getKey());
      if (!key.matches()) {
        continue;
      }
      settings.remove(entry.getKey());
      if (PROPERTIES.contains(key.group(3))) {
        definitions
            .computeIfAbsent(key.group(2), name -> new HashMap<>())
            .put(key.group(3), entry.getValue());
      } else {
        String prefix = key.group(1);
        choices.unknownKey(
            entry.getKey(), PROPERTIES.stream().map(p -> prefix + p).collect(Collectors.toList()));
      }
    }
    List<Pass> passes = new ArrayList<>();
    definitions.forEach((name, properties) -> build(name, properties).ifPresent(passes::add));
    return passes;
  }

  private Optional<Pass> build(String name, Map<String, String> properties) {
    String prefix = "propolis.pass." + name + ".";
    List<String> mistakes = new ArrayList<>();
    Choices strictly = new Choices(mistakes);
    Optional<Pass> pass = Optional.empty();
    try {
      requireUnused(name);
      pass =
          place(prefix, properties, strictly)
              .map(place -> configure(Pass.builder(name, place), prefix, properties, strictly))
              .filter(builder -> mistakes.isEmpty())
              .map(Pass.Builder::build);
    } catch (IllegalArgumentException | IllegalStateException e) {
      mistakes.add(prefix + "*: " + e.getMessage());
    }
    mistakes.forEach(choices::warn);
    return pass;
  }

  private void requireUnused(String name) {
    if (catalog.registry().passes().stream().anyMatch(pass -> pass.name().equalsIgnoreCase(name))) {
      throw new IllegalArgumentException("pass " + name + " is already registered");
    }
  }

  private static Optional<Place> place(
      String prefix, Map<String, String> properties, Choices choices) {
    boolean before = properties.containsKey("before");
    if (before == properties.containsKey("after")) {
      throw new IllegalArgumentException("set exactly one of before and after");
    }
    String side = before ? "before" : "after";
    return choices
        .pick(prefix + side, properties.getOrDefault(side, ""), EnumSet.allOf(Phase.class))
        .map(phase -> before ? Place.before(phase) : Place.after(phase));
  }

  private Pass.Builder configure(
      Pass.Builder pass, String prefix, Map<String, String> properties, Choices strictly) {
    for (String rule : Choices.items(properties.getOrDefault("rules", ""))) {
      catalog.find(prefix + "rules", rule, strictly).ifPresent(pass::rules);
    }
    Optional.ofNullable(properties.get("order"))
        .flatMap(
            typed -> strictly.pick(prefix + "order", typed, EnumSet.allOf(HepMatchOrder.class)))
        .ifPresent(pass::order);
    Optional.ofNullable(properties.get("limit"))
        .flatMap(typed -> strictly.positive(prefix + "limit", typed))
        .ifPresent(pass::matchLimit);
    if (strictly
        .flag(prefix + "grouped", properties.getOrDefault("grouped", "false"))
        .orElse(false)) {
      pass.grouped();
    }
    if (strictly
        .flag(prefix + "pushdown", properties.getOrDefault("pushdown", "false"))
        .orElse(false)) {
      pass.thenPushDown();
    }
    return pass;
  }
}
