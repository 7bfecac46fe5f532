package io.propolis.hive.statement;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.hive.com.google.common.cache.CacheBuilder;

/**
 * The rewrites from which statements have had to fall back since the server started, so that a
 * recurring statement pays for a failed plan only once. The statement longest unseen is forgotten
 * first.
 */
final class Fallbacks {
  static final int MAX_STATEMENTS = 10_000;

  private final Map<String, Set<String>> rewrites =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MAX_STATEMENTS)
          .<String, Set<String>>build()
          .asMap();

  /** Takes the fingerprint of a statement that failed with some rewrites, and worked without. */
  synchronized void add(String fingerprint, Collection<String> failed) {
    Set<String> all = new TreeSet<>(failed);
    all.addAll(of(fingerprint));
    rewrites.put(fingerprint, Collections.unmodifiableSet(all));
  }

  /** Asks for the fingerprint only once some statement has fallen back. */
  Set<String> of(Supplier<String> fingerprint) {
    return rewrites.isEmpty() ? Collections.emptySet() : of(fingerprint.get());
  }

  private Set<String> of(String fingerprint) {
    return rewrites.getOrDefault(fingerprint, Collections.emptySet());
  }
}
