package io.propolis.cli.conformance;

import java.util.HashMap;
import java.util.Map;

/** The settings under which Hive takes one of its implementations. */
record Way(String name, Map<String, String> settings) {
  static final Way ROW_MODE =
      new Way("in row mode", Map.of("hive.vectorized.execution.enabled", "false"));
  static final Way VECTORIZED =
      new Way("vectorized", Map.of("hive.vectorized.execution.enabled", "true"));

  /** Takes keys and values in turn. */
  Way with(String newName, String... more) {
    Map<String, String> all = new HashMap<>(settings);
    for (int i = 0; i < more.length; i += 2) {
      all.put(more[i], more[i + 1]);
    }
    return new Way(newName, all);
  }
}
