package io.propolis.rules.predicate;

import io.propolis.api.plan.Expressions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** A cast of an exact number that neither rounds nor fails, as far as the constant can tell. */
final class WideningCast extends Wrapper {
  /** Up to here a double holds every integer, and greater integers stay greater. */
  private static final BigDecimal EXACT_IN_DOUBLE = BigDecimal.valueOf(1L << 53);

  private final boolean toDouble;

  private WideningCast(RelNode anyOperator, RexNode inner, boolean toDouble) {
    super(anyOperator, inner);
    this.toDouble = toDouble;
  }

  static Optional<Wrapper> of(RelNode anyOperator, RexCall call) {
    if (!call.isA(SqlKind.CAST)) {
      return Optional.empty();
    }
    RexNode inner = call.operands.get(0);
    boolean toDouble =
        SqlTypeUtil.isIntType(inner.getType())
            && call.getType().getSqlTypeName() == SqlTypeName.DOUBLE;
    return toDouble || Expressions.isWidening(call)
        ? Optional.of(new WideningCast(anyOperator, inner, toDouble))
        : Optional.empty();
  }

  private int scale() {
    return greatest().scale();
  }

  @Override
  Optional<RexNode> equalTo(RexLiteral constant) {
    return exact(constant).flatMap(value -> innerIs(SqlKind.EQUALS, value));
  }

  /** A constant between two of the argument's values is rounded to the one that decides alike. */
  @Override
  Optional<RexNode> above(RexLiteral constant, boolean strict) {
    return exact(constant)
        .map(value -> value.setScale(scale(), strict ? RoundingMode.FLOOR : RoundingMode.CEILING))
        .flatMap(value -> above(value, strict));
  }

  /** No value is above a constant past the type's end, and all are above one before its start. */
  private Optional<RexNode> above(BigDecimal value, boolean strict) {
    boolean excluded = value.compareTo(greatest()) > 0 || (strict && value.compareTo(least()) >= 0);
    return innerIs(
        excluded ? SqlKind.GREATER_THAN : SqlKind.GREATER_THAN_OR_EQUAL,
        value.min(greatest()).max(least()));
  }

  private Optional<BigDecimal> exact(RexLiteral constant) {
    boolean comparedAsDouble = toDouble || SqlTypeUtil.isApproximateNumeric(constant.getType());
    if (!(constant.getValue() instanceof BigDecimal)) {
      return Optional.empty();
    }
    BigDecimal value = number(constant);
    if (!comparedAsDouble) {
      return Optional.of(value);
    }
    return Optional.of(BigDecimal.valueOf(value.doubleValue()))
        .filter(rounded -> toDouble && rounded.abs().compareTo(EXACT_IN_DOUBLE) < 0);
  }
}
