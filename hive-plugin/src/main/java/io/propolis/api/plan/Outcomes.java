package io.propolis.api.plan;

import io.propolis.api.Hazards;
import io.propolis.api.Portable;
import io.propolis.api.spi.StepCounter;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Evaluates an expression in three-valued logic, knowing only which columns are NULL and which are
 * not. The answer holds every value that Hive could compute, and perhaps more. For an expression
 * that is not boolean, TRUE and FALSE both stand for "some value".
 */
final class Outcomes {
  enum Value {
    FALSE,
    NULL,
    TRUE
  }

  private static final Set<Value> ANY = EnumSet.allOf(Value.class);
  private static final Set<Value> SOME_VALUE = EnumSet.of(Value.FALSE, Value.TRUE);

  private static final Set<SqlKind> WRAPPING_ARITHMETIC =
      EnumSet.of(SqlKind.PLUS, SqlKind.MINUS, SqlKind.TIMES, SqlKind.MINUS_PREFIX);

  private final ImmutableBitSet nullColumns;
  private final ImmutableBitSet notNullColumns;

  Outcomes(ImmutableBitSet nullColumns, ImmutableBitSet notNullColumns) {
    this.nullColumns = nullColumns;
    this.notNullColumns = notNullColumns;
  }

  Set<Value> of(RexNode expression) {
    StepCounter.take();
    if (expression instanceof RexInputRef) {
      int column = ((RexInputRef) expression).getIndex();
      if (nullColumns.get(column)) {
        return EnumSet.of(Value.NULL);
      }
      return notNullColumns.get(column) ? SOME_VALUE : ANY;
    }
    if (expression instanceof RexLiteral) {
      return ofLiteral((RexLiteral) expression);
    }
    if (expression instanceof RexOver) {
      return Expressions.isCall(expression, "count")
              || FunctionProperty.RANKING.holdsFor(expression)
          ? SOME_VALUE
          : ANY;
    }
    boolean isPlainCall = expression instanceof RexCall && !(expression instanceof RexSubQuery);
    return isPlainCall ? ofCall((RexCall) expression) : ANY;
  }

  private static Set<Value> ofLiteral(RexLiteral literal) {
    if (literal.isNull()) {
      return EnumSet.of(Value.NULL);
    }
    return SqlTypeUtil.isBoolean(literal.getType())
        ? EnumSet.of(truth(literal.isAlwaysTrue()))
        : SOME_VALUE;
  }

  private Set<Value> ofCall(RexCall call) {
    List<RexNode> operands = call.getOperands();
    switch (call.getKind()) {
      case AND:
        return fold(operands, BinaryOperator.minBy(Comparator.<Value>naturalOrder()));
      case OR:
        return fold(operands, BinaryOperator.maxBy(Comparator.<Value>naturalOrder()));
      case NOT:
        return map(operands.get(0), v -> v == Value.NULL ? v : truth(v == Value.FALSE));
      case IS_NULL:
      case IS_NOT_NULL:
        return map(operands.get(0), v -> truth((v == Value.NULL) == call.isA(SqlKind.IS_NULL)));
      case IS_TRUE:
      case IS_NOT_TRUE:
        return map(operands.get(0), v -> truth((v == Value.TRUE) == call.isA(SqlKind.IS_TRUE)));
      case IS_FALSE:
      case IS_NOT_FALSE:
        return map(operands.get(0), v -> truth((v == Value.FALSE) == call.isA(SqlKind.IS_FALSE)));
      case IS_DISTINCT_FROM:
      case IS_NOT_DISTINCT_FROM:
        return SOME_VALUE;
      case CASE:
        return ofCase(operands);
      case BETWEEN:
        return Between.of(call).filter(it -> isNull(it.value)).isPresent()
            ? EnumSet.of(Value.NULL)
            : ANY;
      default:
        return ofFunction(call);
    }
  }

  private Set<Value> ofFunction(RexCall call) {
    List<RexNode> operands = call.getOperands();
    String name = Expressions.nameOf(call);
    if (Portable.isSearch(call)) {
      Value forNull = Portable.searchOfNull(call).map(Outcomes::truth).orElse(Value.NULL);
      return flatMap(operands.get(0), v -> v == Value.NULL ? EnumSet.of(forNull) : SOME_VALUE);
    }
    if (name.equals("coalesce") || name.equals("nvl")) {
      return fold(operands, (first, next) -> first == Value.NULL ? next : first);
    }
    if (Expressions.isCall(call, "in")) {
      return isNull(operands.get(0)) ? EnumSet.of(Value.NULL) : ANY;
    }
    if (name.equals("if")) {
      return ofCase(operands);
    }
    if (!isStrict(call)) {
      return ANY;
    }
    List<Set<Value>> arguments = operands.stream().map(this::of).collect(Collectors.toList());
    if (arguments.contains(EnumSet.of(Value.NULL))) {
      return EnumSet.of(Value.NULL);
    }
    boolean allValues = arguments.stream().noneMatch(values -> values.contains(Value.NULL));
    return allValues && keepsValues(call) ? SOME_VALUE : ANY;
  }

  /** Returns whether an expression is a call that gives NULL if any argument is NULL. */
  static boolean isStrict(RexNode expression) {
    return expression instanceof RexCall
        && !(expression instanceof RexOver || expression instanceof RexSubQuery)
        && (expression.isA(Expressions.COMPARISONS)
            || expression.isA(WRAPPING_ARITHMETIC)
            || FunctionProperty.STRICT.holdsFor(expression));
  }

  /** Returns whether a strict call gives NULL for no other reason than a NULL argument. */
  private static boolean keepsValues(RexCall call) {
    RelDataType first = call.getOperands().get(0).getType();
    if (call.isA(Expressions.COMPARISONS)) {
      RelDataType second = call.getOperands().get(1).getType();
      return SqlTypeUtil.isAtomic(first)
          && first.getSqlTypeName() == second.getSqlTypeName()
          && !Nulls.comparisonCanOverflow(first, second);
    }
    if (call.isA(WRAPPING_ARITHMETIC)) {
      return call.getOperands().stream()
          .map(RexNode::getType)
          .allMatch(type -> SqlTypeUtil.isIntType(type) || SqlTypeUtil.isApproximateNumeric(type));
    }
    RelDataType target = call.getType();
    boolean sameType =
        first.getSqlTypeName() == target.getSqlTypeName()
            && first.getPrecision() == target.getPrecision()
            && first.getScale() == target.getScale();
    // A cast to text cuts off what does not fit.
    boolean toText =
        SqlTypeUtil.isCharacter(target)
            && (SqlTypeUtil.isCharacter(first) || SqlTypeUtil.isNumeric(first));
    return call.isA(SqlKind.CAST) && (sameType || toText || Expressions.isWidening(call));
  }

  private Set<Value> ofCase(List<RexNode> operands) {
    Set<Value> values = EnumSet.noneOf(Value.class);
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      Set<Value> when = of(operands.get(i));
      if (when.contains(Value.TRUE)) {
        values.addAll(
            isTested(operands.get(i), operands.get(i + 1)) ? SOME_VALUE : of(operands.get(i + 1)));
      }
      if (when.equals(EnumSet.of(Value.TRUE))) {
        return values;
      }
    }
    boolean hasElse = operands.size() % 2 == 1;
    values.addAll(hasElse ? of(operands.get(operands.size() - 1)) : EnumSet.of(Value.NULL));
    return values;
  }

  /** Hive writes COALESCE as {@code CASE WHEN x IS NOT NULL THEN x}. */
  private static boolean isTested(RexNode when, RexNode then) {
    return when.isA(SqlKind.IS_NOT_NULL)
        && ((RexCall) when).getOperands().contains(then)
        && Hazards.isDeterministic(then);
  }

  private boolean isNull(RexNode expression) {
    return of(expression).equals(EnumSet.of(Value.NULL));
  }

  private Set<Value> fold(List<RexNode> operands, BinaryOperator<Value> operator) {
    Set<Value> values = of(operands.get(0));
    for (RexNode operand : operands.subList(1, operands.size())) {
      Set<Value> combined = EnumSet.noneOf(Value.class);
      for (Value next : of(operand)) {
        for (Value first : values) {
          combined.add(operator.apply(first, next));
        }
      }
      values = combined;
    }
    return values;
  }

  private Set<Value> map(RexNode operand, UnaryOperator<Value> function) {
    return flatMap(operand, value -> EnumSet.of(function.apply(value)));
  }

  private Set<Value> flatMap(RexNode operand, Function<Value, Set<Value>> function) {
    Set<Value> values = EnumSet.noneOf(Value.class);
    of(operand).forEach(value -> values.addAll(function.apply(value)));
    return values;
  }

  private static Value truth(boolean holds) {
    return holds ? Value.TRUE : Value.FALSE;
  }
}
