package io.propolis.engine.settings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which workarounds this server knows, and which rules and workarounds do not fit its Hive. */
public final class Availability {
  /** A server without workarounds, on which every rule can run. */
  public static final Availability ALL_RULES =
      new Availability(Collections.emptySet(), Collections.emptyMap());

  final Set<String> workarounds;

  /** Why each of some rules and workarounds is left out, by name. */
  final Map<String, String> obstacles;

  public Availability(Set<String> workarounds, Map<String, String> obstacles) {
    this.workarounds = workarounds;
    this.obstacles = obstacles;
  }

  /** Returns a line for each that is left out. */
  public List<String> problems() {
    List<String> lines = new ArrayList<>();
    obstacles.forEach((name, why) -> lines.add(name + " is left out: " + why));
    return lines;
  }
}
