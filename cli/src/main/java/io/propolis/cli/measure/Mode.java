package io.propolis.cli.measure;

import io.propolis.sandbox.hive.HiveSession;
import java.util.Locale;
import java.util.function.Supplier;

/** The two sides of every comparison: stock Hive, and Hive with the plugin. */
public enum Mode {
  OFF,
  ON;

  /**
   * Has every later statement of a session read its samples anew. A nightly job does, since its
   * partitions are new, so a timing that found them in the cache would flatter the plugin.
   */
  public static <S extends HiveSession> S countingSamples(S session) {
    session.set("propolis.sample.cache", "false");
    return session;
  }

  public <S extends HiveSession> S applyTo(S session) {
    session.set("propolis.mode", name().toLowerCase(Locale.ROOT));
    return session;
  }

  /** Switches the session to this mode, and then starts the clock. */
  public <T> Timed<T> time(HiveSession session, Supplier<T> work) {
    applyTo(session);
    return Timed.of(work);
  }
}
