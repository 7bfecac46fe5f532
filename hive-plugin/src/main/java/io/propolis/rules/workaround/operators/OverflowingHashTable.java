package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.plan.Statistics;

/**
 * Keeps a huge hash table from passing for small. Hive's estimate of a few joins in a row can reach
 * the limit of a long, so that the table's size wraps around. And a column that it credits with
 * more NULLs than rows has a negative size. The task that sets aside room for so many keys then
 * runs out of memory.
 */
public final class OverflowingHashTable extends Workaround {
  /** Beyond any threshold, and far enough below the limit for Hive to add up a join's inputs. */
  private static final long MOST = 1L << 55;

  public OverflowingHashTable() {
    super(
        Scope.EVERY_PLAN,
        "Hive broadcasts an input whose estimated size overflows or is negative",
        JoinPoint.ql("optimizer.ConvertJoinMapJoin", "computeOnlineDataSize", Size.class));
  }

  /** Returns the size of an input's hash table, given what Hive has made of it. */
  public static long size(Statistics input, long original) {
    boolean overflows = Math.max(input.getNumRows(), input.getDataSize()) > MOST;
    // Each key has a slot, whatever its row holds.
    long least = overflows ? MOST : input.getNumRows() * Long.BYTES;
    return (overflows || original < least) && acts(OverflowingHashTable.class) ? least : original;
  }

  static final class Size {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Statistics input, @Advice.Return(readOnly = false) long bytes) {
      bytes = size(input, bytes);
    }
  }
}
