package io.propolis.api.plan;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.spi.StepCounter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** What a rule must know of an expression before it moves, copies or reasons from it. */
public final class Expressions {
  /** The six comparisons that are NULL if either side is. */
  public static final Set<SqlKind> COMPARISONS =
      Collections.unmodifiableSet(
          EnumSet.of(
              SqlKind.EQUALS,
              SqlKind.NOT_EQUALS,
              SqlKind.LESS_THAN,
              SqlKind.LESS_THAN_OR_EQUAL,
              SqlKind.GREATER_THAN,
              SqlKind.GREATER_THAN_OR_EQUAL));

  /** The two equalities, {@code =} and {@code <=>}. */
  public static final Set<SqlKind> EQUALITIES =
      Collections.unmodifiableSet(EnumSet.of(SqlKind.EQUALS, SqlKind.IS_NOT_DISTINCT_FROM));

  private Expressions() {}

  /** Returns whether the expression, or any part of it, passes a test. */
  public static boolean contains(RexNode expression, Predicate<RexNode> test) {
    if (test.test(expression)) {
      return true;
    }
    for (RexNode operand : Plans.operands(expression)) {
      if (contains(operand, test)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether the expression may be evaluated again, elsewhere, and on rows that it would not
   * have seen.
   */
  public static boolean isMovable(RexNode expression) {
    return Hazards.isDeterministic(expression)
        && !Hazards.canThrow(expression)
        && !contains(expression, RexCorrelVariable.class::isInstance);
  }

  /** Returns whether the expression is a call of the function with this lower-case name. */
  public static boolean isCall(RexNode expression, String name) {
    return expression instanceof RexCall && nameOf((RexCall) expression).equals(name);
  }

  /** Returns the function's name in lower case. */
  public static String nameOf(RexCall call) {
    return call.getOperator().getName().toLowerCase(Locale.ROOT);
  }

  /** Returns the columns that the expression reads. */
  public static ImmutableBitSet columns(RexNode expression) {
    return RelOptUtil.InputFinder.bits(expression);
  }

  /** Returns the columns that any of the expressions reads. */
  public static ImmutableBitSet columns(List<RexNode> expressions) {
    return RelOptUtil.InputFinder.bits(expressions, null);
  }

  /** Replaces each occurrence of a call, column or literal. */
  public static RexNode replace(RexNode expression, RexNode part, RexNode replacement) {
    StepCounter.take();
    if (expression.equals(part)) {
      return replacement;
    }
    if (!(expression instanceof RexCall) || expression instanceof RexOver) {
      return expression;
    }
    List<RexNode> operands = new ArrayList<>(((RexCall) expression).getOperands());
    operands.replaceAll(operand -> replace(operand, part, replacement));
    return ((RexCall) expression).clone(expression.getType(), operands);
  }

  /** Replaces each column reference. */
  public static RexNode substitute(RexNode expression, Function<RexInputRef, RexNode> replacement) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef reference) {
            RexNode value = replacement.apply(reference);
            // Sharing makes a huge result cheap to build, but Calcite walks every use of it.
            contains(value, part -> false);
            return value;
          }
        });
  }

  /**
   * Returns whether values of a type that group together are alike in every respect. Floating-point
   * ones are not: Hive's operators disagree on NaN and on negative zero.
   */
  public static boolean hasExactEquality(RelDataType type) {
    return !SqlTypeUtil.isApproximateNumeric(type) && !isNested(type);
  }

  /** Returns whether a type is an array, map or struct. */
  public static boolean isNested(RelDataType type) {
    return type.isStruct() || SqlTypeUtil.isCollection(type) || SqlTypeUtil.isMap(type);
  }

  /**
   * Returns whether two values are compared just as each would be grouped and sorted on its own:
   * without floating point, and without a conversion that could merge or reorder them.
   */
  public static boolean compareExactly(RelDataType a, RelDataType b) {
    return hasExactEquality(a)
        && (a.getSqlTypeName() == b.getSqlTypeName()
            || (SqlTypeUtil.isIntType(a) && SqlTypeUtil.isIntType(b)));
  }

  /**
   * Returns whether one value can stand in for an equal other: they have exact equality and,
   * nullability aside, one type. Only among such values is equality transitive.
   */
  public static boolean areInterchangeable(RelDataType a, RelDataType b) {
    return hasExactEquality(a) && withoutNullability(a).equals(withoutNullability(b));
  }

  private static String withoutNullability(RelDataType type) {
    return type.getFullTypeString().replace(" NOT NULL", "");
  }

  /**
   * Returns whether an expression is a cast that changes no value: of an exact number, to an exact
   * type that holds all its values. Such a cast keeps order and uniqueness, and never gives NULL.
   */
  public static boolean isWidening(RexNode expression) {
    if (!expression.isA(SqlKind.CAST)) {
      return false;
    }
    RelDataType from = ((RexCall) expression).getOperands().get(0).getType();
    RelDataType to = expression.getType();
    return SqlTypeUtil.isExactNumeric(from)
        && (SqlTypeUtil.isDecimal(to) || (SqlTypeUtil.isIntType(from) && SqlTypeUtil.isIntType(to)))
        && scaleOf(from) <= scaleOf(to)
        && wholeDigits(from) <= wholeDigits(to);
  }

  /** Returns the digits that an exact type has before the point. */
  public static int wholeDigits(RelDataType type) {
    return type.getPrecision() - scaleOf(type);
  }

  private static int scaleOf(RelDataType type) {
    return SqlTypeUtil.isDecimal(type) ? type.getScale() : 0;
  }
}
