package io.propolis.engine.settings;

/** What one pass may use before it is dropped. */
public final class Limits {
  private final int firings;
  private final int growth;
  private final int steps;
  private final int seconds;

  Limits(int firings, int growth, int steps, int seconds) {
    this.firings = firings;
    this.growth = growth;
    this.steps = steps;
    this.seconds = seconds;
  }

  /** Returns how often its rules may fire. */
  public int firings() {
    return firings;
  }

  /** Returns the factor by which the plan may grow. */
  public int growth() {
    return growth;
  }

  /** Returns how many steps its analyses may take for each node of the plan. */
  public int steps() {
    return steps;
  }

  /** Returns the deadline, a backstop behind the limits that do not depend on the clock. */
  public int seconds() {
    return seconds;
  }
}
