package io.propolis.engine.settings;

import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** What bears on a statement's settings, beside its session's configuration. */
public interface Overrides {
  /** Nothing does. */
  Overrides NONE = new Overrides() {};

  /** Returns the entries of the {@link ControlFile}. */
  default Map<String, String> controlFile() {
    return Collections.emptyMap();
  }

  /** Returns whether the session has SET a key, even to the value that it had. */
  default boolean isSetBySession(String key) {
    return false;
  }

  /** Returns what the session had SET before a value that may be mistyped. */
  default Map<String, String> lastGoodValues() {
    return Collections.emptyMap();
  }

  /** Returns whether this is the statement with that fingerprint. */
  default boolean isStatement(String fingerprint) {
    return false;
  }

  /** Returns the rewrites from which this statement has had to fall back. */
  default Set<String> failedRewrites() {
    return Collections.emptySet();
  }
}
