package io.propolis.rules.common;

import io.propolis.api.plan.Expressions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** A comparison between a value of a join's left input and a value of its right input. */
public final class Comparison {

  private final RexCall call;

  /** The input that the call's first operand reads. */
  private final int firstSide;

  private final JoinPlan plan;

  private Comparison(RexCall call, int firstSide, JoinPlan plan) {
    this.call = call;
    this.firstSide = firstSide;
    this.plan = plan;
  }

  public static Optional<Comparison> of(RexNode conjunct, JoinPlan plan) {
    if (conjunct.isA(Expressions.COMPARISONS) || conjunct.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
      RexCall call = (RexCall) conjunct;
      for (int side = 0; side < 2; side++) {
        if (plan.readsOnly(side, call.getOperands().get(0))
            && plan.readsOnly(1 - side, call.getOperands().get(1))) {
          return Optional.of(new Comparison(call, side, plan));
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
    return plan.local(side, call.getOperands().get(side == firstSide ? 0 : 1));
  }

  /** Returns the same comparison with another value, in terms of the join, for one input's. */
  public RexNode with(int side, RexNode value) {
    return side == 0 ? between(value, plan.joined(1, value(1))) : between(value(0), value);
  }

  /** Returns the same comparison with other values for both inputs'. */
  public RexNode between(RexNode ofLeft, RexNode ofRight) {
    List<RexNode> operands =
        firstSide == 0 ? Arrays.asList(ofLeft, ofRight) : Arrays.asList(ofRight, ofLeft);
    return plan.left.getCluster().getRexBuilder().makeCall(call.getOperator(), operands);
  }

  /** Returns whether Hive can use the comparison as a join key. */
  public boolean isEquality() {
    return call.isA(SqlKind.EQUALS) || isNullSafe();
  }

  public boolean isNullSafe() {
    return call.isA(SqlKind.IS_NOT_DISTINCT_FROM);
  }

  /** Returns whether the comparison asks for one input's value to be the lesser of the two. */
  public boolean wantsLess(int side) {
    return side == firstSide
        ? call.isA(SqlKind.LESS_THAN) || call.isA(SqlKind.LESS_THAN_OR_EQUAL)
        : call.isA(SqlKind.GREATER_THAN) || call.isA(SqlKind.GREATER_THAN_OR_EQUAL);
  }

  /** See {@link Expressions#compareExactly}. */
  public boolean isExact() {
    return Expressions.compareExactly(value(0).getType(), value(1).getType());
  }
}
