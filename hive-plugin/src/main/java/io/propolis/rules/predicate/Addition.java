package io.propolis.rules.predicate;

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

  static Optional<Wrapper> of(RelNode anyOperator, RexCall call) {
    boolean plus = call.isA(SqlKind.PLUS);
    if (!(plus || call.isA(SqlKind.MINUS))) {
      return Optional.empty();
    }
    int position = plus && call.operands.get(0) instanceof RexLiteral ? 1 : 0;
    RexNode inner = call.operands.get(position);
    RexNode constant = call.operands.get(1 - position);
    if (!SqlTypeUtil.isIntType(call.getType())
        || inner.getType().getSqlTypeName() != call.getType().getSqlTypeName()
        || !(constant instanceof RexLiteral)
        || ((RexLiteral) constant).isNull()) {
      return Optional.empty();
    }
    BigDecimal addend = plus ? number(constant) : number(constant).negate();
    return Optional.of(new Addition(anyOperator, inner, addend));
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
