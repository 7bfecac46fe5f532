package io.propolis.hive.statement;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * The rewrites from which statements have had to fall back since the server started, so that a
 * recurring statement pays for a failed plan only once. The statement longest unseen is forgotten
 * first.
 */
final class Fallbacks {
  static final int MAX_STATEMENTS = 10_000;

  private final Map<String, Set<String>> rewrites =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  /** Takes the fingerprint of a statement that failed with some rewrites, and worked without. */
  synchronized void add(String fingerprint, Collection<String> failed) {
    Set<String> all = new TreeSet<>(failed);
    all.addAll(of(fingerprint));
    rewrites.put(fingerprint, Collections.unmodifiableSet(all));
    if (rewrites.size() > MAX_STATEMENTS) {
      rewrites.remove(rewrites.keySet().iterator().next());
    }
  }

  /** Asks for the fingerprint only once some statement has fallen back. */
  Set<String> of(Supplier<String> fingerprint) {
    return isEmpty() ? Collections.emptySet() : of(fingerprint.get());
  }

  private synchronized Set<String> of(String fingerprint) {
    return rewrites.getOrDefault(fingerprint, Collections.emptySet());
  }

  private synchronized boolean isEmpty() {
    return rewrites.isEmpty();
  }
}
