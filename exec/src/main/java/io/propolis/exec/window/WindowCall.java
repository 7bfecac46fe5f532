package io.propolis.exec.window;

import io.propolis.exec.accumulate.Aggregate;
import org.jspecify.annotations.Nullable;

/** One window function. It is a ranking, a pick of one row's value, or else an aggregate. */
@SuppressWarnings("NullAway.Init") // Kryo sets the fields.
public final class WindowCall {
  /** Which row gives the value. */
  public enum Pick {
    /** The one that is {@link #amount} rows ahead, as for {@code lead} and {@code lag}. */
    OFFSET,
    FIRST,
    LAST
  }

  public @Nullable Ranking ranking;
  public @Nullable Pick pick;
  public @Nullable Aggregate aggregate;

  /** Among the window's columns. An offset's second one is its default. */
  public int[] arguments = {};

  /** The offset, or the tiles of {@code ntile}. */
  public long amount;

  public boolean ignoresNulls;
  public Frame frame = new Frame();

  /** As EXPLAIN shows it. */
  public String text = "";

  /** Returns whether a count and a total are all that it needs of rows before and after a range. */
  public boolean takesRanges() {
    return aggregate == null
        ? ranking != null && ranking != Ranking.DENSE_RANK
        : !aggregate.isDistinct() && frame.startsWithPartition() && frame.end == 0;
  }
}
