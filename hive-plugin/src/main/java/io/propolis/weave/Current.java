package io.propolis.weave;

import io.propolis.api.spi.Observer;
import io.propolis.engine.Gate;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The statement that this thread compiles, as far as woven code needs it. Advice has only the
 * arguments of Hive's method, so this is its way to everything else.
 */
public abstract class Current {
  private static final ThreadLocal<Current> BOUND = new ThreadLocal<>();

  private final Map<Slot<?>, Object> slots = new HashMap<>();

  /** A value that one piece of advice leaves for another. It ends with the statement. */
  public static final class Slot<T> {
    private final Class<T> type;

    public Slot(Class<T> type) {
      this.type = type;
    }

    public @Nullable T get() {
      return type.cast(bound().map(it -> it.slots.get(this)).orElse(null));
    }

    /** Null empties it. */
    public void set(@Nullable T value) {
      bound().ifPresent(it -> it.slots.compute(this, (slot, old) -> value));
    }
  }

  protected static Optional<Current> bound() {
    Current current = BOUND.get();
    if (current == null) {
      BOUND.remove();
    }
    return Optional.ofNullable(current);
  }

  public final void bind() {
    BOUND.set(this);
  }

  public static void unbind() {
    BOUND.remove();
  }

  /** Returns the gate of the compilation under way. */
  public abstract Gate gate();

  /** Returns what hears of events outside a planning. */
  protected abstract Observer observer();
}
