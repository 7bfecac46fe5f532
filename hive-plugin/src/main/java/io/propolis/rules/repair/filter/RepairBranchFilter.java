package io.propolis.rules.repair.filter;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.lib.Node;

/**
 * Keeps the WHERE of one branch of a multi-insert out of the others. Hive merges a filter into the
 * filter before it, without asking whether other branches read that one too. The shared FROM clause
 * ends in a filter if it has a condition that cannot sink, such as a HAVING.
 */
public final class RepairBranchFilter extends WovenRepair {
  public RepairBranchFilter() {
    super(
        "Keeps the WHERE of one branch of a multi-insert out of the others",
        JoinPoint.ql("optimizer.NonBlockingOpDeDupProc$FilterDedup", "process", Merge.class));
  }

  /** Hive is about to merge a filter into the one before it. Returns whether it must not. */
  public static boolean staysApart(Operator<?> filter) {
    return filter.getParentOperators().get(0).getNumChild() > 1 && acts(RepairBranchFilter.class);
  }

  static final class Merge {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(0) Node filter) {
      return staysApart((Operator<?>) filter);
    }
  }
}
