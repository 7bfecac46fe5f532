package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;

/**
 * Within one operator, Hive's vectorizer gives each scratch column to one expression only. It
 * forgets that for a column that an earlier operator has freed. A CASE may then get as its result a
 * column that its ELSE branch overwrites (HIVE-28880). Which columns are free follows from the
 * whole vertex, so any change of a plan can lead there.
 */
public final class ReusedScratchColumn extends Workaround {
  public ReusedScratchColumn() {
    super(
        Scope.CHANGED_PLANS,
        "Hive's vectorizer lets a CASE and its ELSE share a scratch column",
        JoinPoint.ql(
            "exec.vector.VectorizationContext$OutputColumnManager",
            "allocateOutputColumnInternal",
            Allocation.class));
  }

  static final class Allocation {
    @Advice.OnMethodExit
    static void exit(
        @Advice.FieldValue("scratchColumnTrackWasUsed") boolean[] taken,
        @Advice.Return int column) {
      if (!taken[column] && acts(ReusedScratchColumn.class)) {
        taken[column] = true;
      }
    }
  }
}
