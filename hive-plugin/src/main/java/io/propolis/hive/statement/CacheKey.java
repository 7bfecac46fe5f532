package io.propolis.hive.statement;

import io.propolis.engine.Gate;
import io.propolis.engine.catalog.Entry;
import java.util.StringJoiner;

/**
 * The results cache serves all sessions, by query text. Sessions may differ in their rows only by
 * their repairs and by rules of their own choosing, so the key names those.
 */
final class CacheKey {
  private CacheKey() {}

  static String suffix(Gate gate) {
    StringJoiner suffix = new StringJoiner(" ", "\n-- Propolis: ", "").setEmptyValue("");
    for (Entry entry : gate.entriesOn(Object.class)) {
      if (gate.acts()
          && (entry.info().isRepair()
              || !entry.info().isOnByDefault()
              || !Server.settings().catalog().entries().contains(entry))) {
        suffix.add(entry.name() + "@" + entry.info().place());
      }
    }
    return suffix.toString();
  }
}
