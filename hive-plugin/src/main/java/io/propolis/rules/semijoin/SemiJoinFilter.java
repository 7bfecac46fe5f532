package io.propolis.rules.semijoin;

import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A semi or anti join seen as a filter: it keeps a row, or drops it, by looking for a partner in
 * its right input. Moving the semi join to another operator only renames the columns in its
 * condition.
 */
final class SemiJoinFilter {
  /** The operator whose rows are filtered. */
  final RelNode left;

  final RelNode right;
  final JoinRelType type;
  final RexNode condition;

  SemiJoinFilter(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
    this.left = Plans.unwrap(left);
    this.right = right;
    this.type = type;
    this.condition = condition;
  }

  static boolean isSemiOrAntiJoin(RelNode rel) {
    return rel instanceof Join && !((Join) rel).getJoinType().projectsRight();
  }

  static SemiJoinFilter of(Join join) {
    return new SemiJoinFilter(
        join.getLeft(), join.getRight(), join.getJoinType(), join.getCondition());
  }

  boolean isAnti() {
    return type == JoinRelType.ANTI;
  }

  /** Returns the columns of the filtered operator that the condition reads. */
  ImmutableBitSet columns() {
    return Expressions.columns(condition).intersect(ImmutableBitSet.range(Subplans.width(left)));
  }

  /** Returns the same test on another operator, given what each column is there. */
  SemiJoinFilter on(RelNode other, IntFunction<RexNode> column) {
    int width = Subplans.width(left);
    int shift = Subplans.width(other) - width;
    RexNode moved =
        Expressions.substitute(
            condition,
            ref ->
                ref.getIndex() < width
                    ? column.apply(ref.getIndex())
                    : new RexInputRef(ref.getIndex() + shift, ref.getType()));
    return new SemiJoinFilter(other, right, type, moved);
  }

  /** Returns the same test on another operator, given where each column is there. */
  SemiJoinFilter renumbered(RelNode other, IntUnaryOperator position) {
    return on(other, column -> RexInputRef.of(position.applyAsInt(column), other.getRowType()));
  }

  RelNode build() {
    return Joins.of(type, left, right, condition);
  }

  /**
   * Tests that the semi join is a look-up in memory, which needs no shuffle of the filtered rows.
   */
  Verdict isCheap(Statistics statistics) {
    int width = Subplans.width(left);
    ImmutableBitSet needed =
        Expressions.columns(condition).except(ImmutableBitSet.range(width)).shift(-width);
    return Verdict.require(Joins.hasKey(left, condition), "the condition has no equality")
        .and(() -> statistics.broadcasts(right, needed));
  }
}
