package io.propolis.engine.settings;

import io.propolis.api.Pass;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Builds the passes that {@code propolis.pass.NAME.*} define. One with any mistake is left out. */
final class ConfiguredPasses {
  private static final Pattern KEY = Pattern.compile("propolis\\.pass\\.([^.]+)\\.[^.]+");

  private final ServerSettings server;
  private final String name;
  private final Map<String, String> values;
  private final List<String> mistakes = new ArrayList<>();
  private final Choices strictly = new Choices(mistakes);

  private ConfiguredPasses(ServerSettings server, String name, Map<String, String> values) {
    this.server = server;
    this.name = name;
    this.values = values;
  }

  static boolean isRuleList(String key) {
    Matcher matcher = KEY.matcher(key);
    return matcher.matches() && key.equals(Setting.PASS_RULES.keyFor(matcher.group(1)));
  }

  /** Removes the keys of passes from the settings, and returns the passes. */
  static List<Pass> takeFrom(Map<String, String> settings, ServerSettings server, Choices choices) {
    Map<String, String> values = new TreeMap<>(settings);
    Set<String> names = new TreeSet<>();
    for (String key : values.keySet()) {
      Matcher parts = KEY.matcher(key);
      if (parts.matches()) {
        settings.remove(key);
        List<String> known = keysOf(parts.group(1));
        if (known.contains(key)) {
          names.add(parts.group(1));
        } else {
          choices.unknownKey(key, known);
        }
      }
    }
    List<Pass> passes = new ArrayList<>();
    for (String name : names) {
      ConfiguredPasses pass = new ConfiguredPasses(server, name, values);
      pass.build().ifPresent(passes::add);
      pass.mistakes.forEach(choices::warn);
    }
    return passes;
  }

  private static List<String> keysOf(String name) {
    return Setting.all().stream()
        .filter(setting -> KEY.matcher(setting.key).matches())
        .map(setting -> setting.keyFor(name))
        .collect(Collectors.toList());
  }

  private Optional<Pass> build() {
    try {
      if (server.catalog().passes().stream().anyMatch(it -> it.name().equalsIgnoreCase(name))) {
        throw new IllegalArgumentException("pass " + name + " is already registered");
      }
      return place()
          .map(place -> configure(Pass.builder(name, place)))
          .filter(builder -> mistakes.isEmpty())
          .map(Pass.Builder::build);
    } catch (IllegalArgumentException | IllegalStateException e) {
      mistakes.add("propolis.pass." + name + ".*: " + e.getMessage());
      return Optional.empty();
    }
  }

  private Optional<Place> place() {
    boolean before = !read(Setting.PASS_BEFORE).isEmpty();
    if (before != read(Setting.PASS_AFTER).isEmpty()) {
      throw new IllegalArgumentException("set exactly one of before and after");
    }
    Setting<String> side = before ? Setting.PASS_BEFORE : Setting.PASS_AFTER;
    return strictly
        .pick(side.keyFor(name), read(side), EnumSet.allOf(Phase.class))
        .map(phase -> before ? Place.before(phase) : Place.after(phase));
  }

  private Pass.Builder configure(Pass.Builder pass) {
    for (String rule : Choices.items(read(Setting.PASS_RULES))) {
      server.find(Setting.PASS_RULES.keyFor(name), rule, strictly).ifPresent(pass::rules);
    }
    pass.order(read(Setting.PASS_ORDER)).matchLimit(read(Setting.PASS_LIMIT));
    if (read(Setting.PASS_GROUPED)) {
      pass.grouped();
    }
    return read(Setting.PASS_PUSHDOWN) ? pass.thenPushDown() : pass;
  }

  private <T> T read(Setting<T> setting) {
    String key = setting.keyFor(name);
    return Optional.ofNullable(values.get(key))
        .flatMap(typed -> setting.parse(strictly, key, typed))
        .orElse(setting.defaultValue);
  }
}
