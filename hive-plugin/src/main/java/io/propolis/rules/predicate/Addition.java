package io.propolis.rules.predicate;

import io.propolis.api.Plans;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * An integer plus or minus a constant. Hive wraps around on overflow: the values next to one end of
 * the type come out at the other.
 */
final class Addition extends Wrapper {
  private final BigDecimal addend;

  private Addition(RelNode anyOperator, RexNode inner, BigDecimal addend) {
    super(anyOperator, inner);
    this.addend = addend;
  }

  /**
   * Takes a chain such as {@code v + 1 - 2 + 3} for one addition, which wraps alike. Term by term,
   * each would double the condition.
   */
  static Optional<Wrapper> of(RelNode anyOperator, RexCall call) {
    if (!SqlTypeUtil.isIntType(call.getType()) || !addsConstant(call)) {
      return Optional.empty();
    }
    long sum = 0;
    RexNode inner = call;
    while (addsConstant(inner) || keepsType(inner)) {
      Plans.countStep();
      int position = variable(inner);
      if (!inner.isA(SqlKind.CAST)) {
        long term = number(Comparisons.operand(inner, 1 - position)).longValue();
        sum += inner.isA(SqlKind.PLUS) ? term : -term;
      }
      inner = Comparisons.operand(inner, position);
    }
    int unusedBits = Long.numberOfLeadingZeros(SqlTypeUtil.getMaxValue(call.getType())) - 1;
    long wrapped = (sum << unusedBits) >> unusedBits;
    return Optional.of(new Addition(anyOperator, inner, BigDecimal.valueOf(wrapped)));
  }

  private static boolean addsConstant(RexNode value) {
    if (!value.isA(SqlKind.PLUS) && !value.isA(SqlKind.MINUS)) {
      return false;
    }
    RexNode constant = Comparisons.operand(value, 1 - variable(value));
    return hasTypeOfVariable(value)
        && constant instanceof RexLiteral
        && SqlTypeUtil.isIntType(constant.getType())
        && !((RexLiteral) constant).isNull();
  }

  private static boolean keepsType(RexNode value) {
    return value.isA(SqlKind.CAST) && hasTypeOfVariable(value);
  }

  private static boolean hasTypeOfVariable(RexNode call) {
    return Comparisons.operand(call, variable(call)).getType().getSqlTypeName()
        == call.getType().getSqlTypeName();
  }

  /** Returns the position of the operand that is not the constant. */
  private static int variable(RexNode call) {
    return call.isA(SqlKind.PLUS) && Comparisons.operand(call, 0) instanceof RexLiteral ? 1 : 0;
  }

  @Override
  Optional<RexNode> equalTo(RexLiteral constant) {
    return shifted(SqlKind.EQUALS, constant);
  }

  /** The values that wrap are above any constant if they wrap downwards, else below it. */
  @Override
  Optional<RexNode> above(RexLiteral constant, boolean strict) {
    Optional<RexNode> plain =
        shifted(strict ? SqlKind.GREATER_THAN : SqlKind.GREATER_THAN_OR_EQUAL, constant);
    if (addend.signum() >= 0) {
      return innerIs(SqlKind.LESS_THAN_OR_EQUAL, greatest().subtract(addend))
          .flatMap(stays -> plain.map(above -> calls.and(above, stays)));
    }
    return innerIs(SqlKind.LESS_THAN, least().subtract(addend))
        .flatMap(wraps -> plain.map(above -> calls.or(Arrays.asList(above, wraps))));
  }

  /** Empty unless the constant is a sum that some value gives without wrapping. */
  private Optional<RexNode> shifted(SqlKind kind, RexLiteral constant) {
    if (!SqlTypeUtil.isIntType(constant.getType())) {
      return Optional.empty();
    }
    return innerIs(kind, number(constant))
        .flatMap(inRange -> innerIs(kind, number(constant).subtract(addend)));
  }
}
