package io.propolis.hive;

import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * Keeps Hive from listing every BIGINT. It estimates a short BETWEEN by listing its values, and
 * takes one whose length overflows for short, until the server's heap is full. A rule that bounds a
 * column by the end of its type builds such ranges from harmless conditions.
 */
public final class WideBetween {
  /** Two numbers up to this size have a difference that is a {@code long}. */
  private static final long FARTHEST = Long.MAX_VALUE / 2;

  private WideBetween() {}

  /** Returns the bound to estimate by. The condition itself keeps its own. */
  public static ExprNodeDesc narrowed(ExprNodeDesc bound) {
    Object value =
        bound instanceof ExprNodeConstantDesc ? ((ExprNodeConstantDesc) bound).getValue() : null;
    if (!(value instanceof Long) || !Compilation.hasChangedPlan()) {
      return bound;
    }
    long near = Math.max(-FARTHEST, Math.min(FARTHEST, (Long) value));
    return new ExprNodeConstantDesc(bound.getTypeInfo(), near);
  }
}
