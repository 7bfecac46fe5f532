package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Keeps Hive from listing every BIGINT. It estimates a short BETWEEN by listing its values, and
 * takes one whose length overflows for short, until the server's heap is full. A rule that bounds a
 * column by the end of its type builds such ranges from harmless conditions.
 */
public final class WideBetween extends Workaround {
  /** Two numbers up to this size have a difference that is a {@code long}. */
  private static final long FARTHEST = Long.MAX_VALUE / 2;

  public WideBetween() {
    super(
        Scope.EVERY_PLAN,
        "Hive fills its heap with the values of a BETWEEN over half of BIGINT",
        JoinPoint.ql(
            "optimizer.stats.annotation.StatsRulesProcFactory$FilterStatsRule",
            "rewriteBetweenToIn",
            Listing.class));
  }

  /** Returns the bound to estimate by. The condition itself keeps its own. */
  public static ExprNodeDesc narrowed(ExprNodeDesc bound) {
    Object value =
        bound instanceof ExprNodeConstantDesc ? ((ExprNodeConstantDesc) bound).getValue() : null;
    if (!(value instanceof Long)) {
      return bound;
    }
    long near = Math.max(-FARTHEST, Math.min(FARTHEST, (Long) value));
    return near != (Long) value && acts(WideBetween.class)
        ? new ExprNodeConstantDesc(bound.getTypeInfo(), near)
        : bound;
  }

  static final class Listing {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(value = 1, readOnly = false) ExprNodeDesc low,
        @Advice.Argument(value = 2, readOnly = false) ExprNodeDesc high) {
      low = narrowed(low);
      high = narrowed(high);
    }
  }
}
