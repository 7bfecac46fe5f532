package io.propolis.api.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A comparison between a value of a join's left input, side 0, and a value of its right input, side
 * 1. The equalities among these are the join's {@link JoinKeys}.
 */
public final class Comparison {
  private final RexCall call;

  /** The input that the call's first operand reads. */
  private final int firstSide;

  private final int leftWidth;

  private Comparison(RexCall call, int firstSide, int leftWidth) {
    this.call = call;
    this.firstSide = firstSide;
    this.leftWidth = leftWidth;
  }

  /** Reads a conjunct of a join's condition, given the number of left columns. */
  public static Optional<Comparison> of(RexNode conjunct, int leftWidth) {
    if (conjunct.isA(Expressions.COMPARISONS) || conjunct.isA(Expressions.EQUALITIES)) {
      RexCall call = (RexCall) conjunct;
      for (int side = 0; side < 2; side++) {
        ImmutableBitSet left = Expressions.columns(call.getOperands().get(side));
        if (!left.isEmpty()
            && left.length() <= leftWidth
            && Expressions.columns(call.getOperands().get(1 - side)).nextSetBit(0) >= leftWidth) {
          return Optional.of(new Comparison(call, side, leftWidth));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the comparison as it stands in the join's condition. */
  public RexNode conjunct() {
    return call;
  }

  /** Returns one input's value, in terms of that input's own columns. */
  public RexNode value(int side) {
    return RexUtil.shift(operand(side), -side * leftWidth);
  }

  private RexNode operand(int side) {
    return call.getOperands().get(side == firstSide ? 0 : 1);
  }

  /** Returns whether both values are columns, and neither is computed. */
  public boolean isBare() {
    return operand(0) instanceof RexInputRef && operand(1) instanceof RexInputRef;
  }

  /** Returns one input's column, counted from that input's first, given {@link #isBare}. */
  public int column(int side) {
    return ((RexInputRef) operand(side)).getIndex() - side * leftWidth;
  }

  /** Returns whether Hive can use the comparison as a join key. */
  public boolean isEquality() {
    return call.isA(Expressions.EQUALITIES);
  }

  /** Returns whether this is {@code <=>}, for which NULL equals NULL. */
  public boolean isNullSafe() {
    return call.isA(SqlKind.IS_NOT_DISTINCT_FROM);
  }

  /** Answers as {@link Expressions#compareExactly} for the two values. */
  public boolean isExact() {
    return Expressions.compareExactly(operand(0).getType(), operand(1).getType());
  }

  /** Returns whether the comparison asks for one input's value to be the lesser of the two. */
  public boolean wantsLess(int side) {
    return side == firstSide
        ? call.isA(SqlKind.LESS_THAN) || call.isA(SqlKind.LESS_THAN_OR_EQUAL)
        : call.isA(SqlKind.GREATER_THAN) || call.isA(SqlKind.GREATER_THAN_OR_EQUAL);
  }

  /** Builds the same comparison of two other values, for the plan of any given operator. */
  public RexNode between(RelNode anyOperator, RexNode ofLeft, RexNode ofRight) {
    List<RexNode> operands =
        firstSide == 0 ? Arrays.asList(ofLeft, ofRight) : Arrays.asList(ofRight, ofLeft);
    return anyOperator.getCluster().getRexBuilder().makeCall(call.getOperator(), operands);
  }
}
