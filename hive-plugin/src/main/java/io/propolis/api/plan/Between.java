package io.propolis.api.plan;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The operands of Hive's BETWEEN, which unlike Calcite's starts with a flag for NOT. */
public final class Between {
  /** Whether it is NOT BETWEEN. */
  public final boolean negated;

  /** What is tested. */
  public final RexNode value;

  /** The least value inside. */
  public final RexNode low;

  /** The greatest value inside. */
  public final RexNode high;

  private Between(List<RexNode> operands) {
    negated = !operands.get(0).isAlwaysFalse();
    value = operands.get(1);
    low = operands.get(2);
    high = operands.get(3);
  }

  /** Reads an expression, if it is a BETWEEN or a NOT BETWEEN. */
  public static Optional<Between> of(RexNode expression) {
    return expression.isA(SqlKind.BETWEEN) && ((RexCall) expression).getOperands().size() == 4
        ? Optional.of(new Between(((RexCall) expression).getOperands()))
        : Optional.empty();
  }

  /** Reads an expression, if it is a BETWEEN without NOT. */
  public static Optional<Between> inside(RexNode expression) {
    return of(expression).filter(between -> !between.negated);
  }

  /** Returns the test as two comparisons, of which one can decide it if the other is NULL. */
  public RexNode spelledOut(RexBuilder rexBuilder) {
    RexNode inside =
        rexBuilder.makeCall(
            SqlStdOperatorTable.AND,
            rexBuilder.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, value, low),
            rexBuilder.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, value, high));
    return negated ? rexBuilder.makeCall(SqlStdOperatorTable.NOT, inside) : inside;
  }
}
