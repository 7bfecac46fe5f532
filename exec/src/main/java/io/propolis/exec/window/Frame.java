package io.propolis.exec.window;

/** The rows that a window function sees. */
public final class Frame {
  /** As the end of a frame, and negated as its start. */
  public static final long UNBOUNDED = Integer.MAX_VALUE;

  /** Whether the offsets are distances between values of the order key. */
  public boolean isRange;

  /** Negative for PRECEDING, and zero for CURRENT ROW. */
  public long start = -UNBOUNDED;

  public long end = UNBOUNDED;

  public boolean startsWithPartition() {
    return start == -UNBOUNDED;
  }

  /** Returns whether it must measure distances, and not only tell peers. */
  public boolean measures() {
    return isRange && ((start != 0 && !startsWithPartition()) || (end != 0 && end != UNBOUNDED));
  }
}
