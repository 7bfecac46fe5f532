package io.propolis.sandbox.measure;

import io.propolis.sandbox.hive.HiveSession;
import java.util.Locale;
import java.util.function.Supplier;

/** The two sides of every comparison: stock Hive, and Hive with the plugin. */
public enum Mode {
  OFF,
  ON;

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
