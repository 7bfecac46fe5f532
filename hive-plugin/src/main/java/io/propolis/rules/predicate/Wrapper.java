package io.propolis.rules.predicate;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** A function around a value whose comparison with a constant can be said of the value itself. */
abstract class Wrapper {
  /** The function's argument: a column, or another wrapper. */
  final RexNode inner;

  final Calls calls;
  private final RelNode anyOperator;

  Wrapper(RelNode anyOperator, RexNode inner) {
    this.anyOperator = anyOperator;
    this.inner = inner;
    calls = new Calls(anyOperator);
  }

  /** Recognises a column under one or more wrappers. */
  static Optional<Wrapper> of(RelNode anyOperator, RexNode expression) {
    Plans.countStep();
    if (!(expression instanceof RexCall) || SqlTypeUtil.isBoolean(expression.getType())) {
      return Optional.empty();
    }
    RexCall call = (RexCall) expression;
    return Stream.of(
            WideningCast.of(anyOperator, call),
            Addition.of(anyOperator, call),
            TimeUnitChange.of(anyOperator, call),
            TextOf.of(anyOperator, call))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .filter(w -> w.inner instanceof RexInputRef || of(anyOperator, w.inner).isPresent())
        .findFirst();
  }

  /** Returns the condition on the argument for {@code function = constant}, if there is one. */
  abstract Optional<RexNode> equalTo(RexLiteral constant);

  /** Returns the same for {@code function > constant} or, if not strict, {@code >=}. */
  abstract Optional<RexNode> above(RexLiteral constant, boolean strict);

  /** Returns the same for any plain comparison. */
  final Optional<RexNode> compare(SqlKind kind, RexLiteral constant) {
    switch (kind) {
      case EQUALS:
        return equalTo(constant);
      case GREATER_THAN:
      case GREATER_THAN_OR_EQUAL:
        return above(constant, kind == SqlKind.GREATER_THAN);
      case NOT_EQUALS:
        return equalTo(constant).map(RexUtil::not);
      default:
        return above(constant, kind == SqlKind.LESS_THAN_OR_EQUAL).map(RexUtil::not);
    }
  }

  /** Compares the argument. */
  final RexNode innerIs(SqlKind kind, RexNode literal) {
    return Comparisons.build(anyOperator, kind, inner, literal);
  }

  /** Compares an exact numeric argument, if its type can hold the number. */
  final Optional<RexNode> innerIs(SqlKind kind, BigDecimal number) {
    RelDataType type = inner.getType();
    int scale = SqlTypeUtil.isDecimal(type) ? type.getScale() : 0;
    if (number.stripTrailingZeros().scale() > scale
        || number.compareTo(greatest()) > 0
        || number.compareTo(least()) < 0) {
      return Optional.empty();
    }
    RelDataType literalType = rexBuilder().getTypeFactory().createTypeWithNullability(type, false);
    return Optional.of(
        innerIs(
            kind,
            rexBuilder()
                .makeExactLiteral(number.setScale(scale, RoundingMode.UNNECESSARY), literalType)));
  }

  /** Returns the greatest value of an exact numeric argument. */
  final BigDecimal greatest() {
    RelDataType type = inner.getType();
    return SqlTypeUtil.isDecimal(type)
        ? BigDecimal.TEN
            .pow(type.getPrecision())
            .subtract(BigDecimal.ONE)
            .movePointLeft(type.getScale())
        : BigDecimal.valueOf(SqlTypeUtil.getMaxValue(type));
  }

  /** Returns the least value of an exact numeric argument. */
  final BigDecimal least() {
    return SqlTypeUtil.isDecimal(inner.getType())
        ? greatest().negate()
        : BigDecimal.valueOf(SqlTypeUtil.getMinValue(inner.getType()));
  }

  final RexBuilder rexBuilder() {
    return anyOperator.getCluster().getRexBuilder();
  }

  static BigDecimal number(RexNode literal) {
    return Objects.requireNonNull(((RexLiteral) literal).getValueAs(BigDecimal.class));
  }
}
