package io.propolis.api;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A point in planning at which passes run. Places are ordered as they are reached. */
public final class Place implements Comparable<Place> {
  private enum Side {
    BEFORE,
    IN,
    AFTER
  }

  private final Phase phase;
  private final Side side;

  private Place(Phase phase, Side side) {
    this.phase = Objects.requireNonNull(phase, "phase");
    this.side = side;
  }

  /** Names the point just before a phase, reached even if Hive's settings switch the phase off. */
  public static Place before(Phase phase) {
    return new Place(phase, Side.BEFORE);
  }

  /** Names the inside of a phase for which {@link Phase#isPropolis} holds. */
  public static Place in(Phase phase) {
    if (!phase.isPropolis()) {
      throw new IllegalArgumentException("a pass goes before or after Hive's phase " + phase);
    }
    return new Place(phase, Side.IN);
  }

  /** Names the point just after a phase, reached even if Hive's settings switch the phase off. */
  public static Place after(Phase phase) {
    return new Place(phase, Side.AFTER);
  }

  /** Returns the phase that this place belongs to. */
  public Phase phase() {
    return phase;
  }

  @Override
  public int compareTo(Place other) {
    return phase == other.phase ? side.compareTo(other.side) : phase.compareTo(other.phase);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Place && compareTo((Place) other) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(phase, side);
  }

  /** Returns text such as {@code after ppd}. */
  @Override
  public String toString() {
    return side.name().toLowerCase(Locale.ROOT) + " " + phase;
  }
}
