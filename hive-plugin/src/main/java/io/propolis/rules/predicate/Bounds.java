package io.propolis.rules.predicate;

import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Constants;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Carries the constant bounds that conditions set for a column, on one side, to another value. */
final class Bounds {
  private final RelNode anyOperator;
  private final Calls calls;
  private final boolean lower;
  private final BiFunction<RexLiteral, Boolean, RexNode> image;

  /**
   * Chooses what to carry.
   *
   * @param lower true for lower bounds, false for upper ones
   * @param image makes a condition of a bound and of whether it is strict
   */
  Bounds(RelNode anyOperator, boolean lower, BiFunction<RexLiteral, Boolean, RexNode> image) {
    this.anyOperator = anyOperator;
    this.calls = new Calls(anyOperator);
    this.lower = lower;
    this.image = image;
  }

  /**
   * Returns the condition that a value is beyond a bound. It is TRUE if Hive would compare the two
   * in a decimal type that lacks room for the value, and so makes it NULL.
   */
  static RexNode beyond(
      Calls calls, RexNode value, RexLiteral bound, boolean lower, boolean strict) {
    return Nulls.comparisonCanOverflow(value.getType(), bound.getType())
        ? calls.bool(true)
        : calls.call((lower ? ">" : "<") + (strict ? "" : "="), value, bound);
  }

  /** Returns the image of the bounds that a condition sets for a column, or TRUE. */
  RexNode in(RexNode condition, int column) {
    return Comparisons.mapLeaves(calls, condition, leaf -> inLeaf(leaf, column));
  }

  private RexNode inLeaf(RexNode leaf, int column) {
    if (!Expressions.columns(leaf).get(column)) {
      return calls.bool(true);
    }
    if (!Comparisons.isPlain(leaf)) {
      RexNode plain = Comparisons.spellOut(anyOperator, leaf);
      return plain.equals(leaf) || !Comparisons.isSmall(plain)
          ? calls.bool(true)
          : in(plain, column);
    }
    int position = Comparisons.operand(leaf, 0) instanceof RexInputRef ? 0 : 1;
    RexNode bound = Comparisons.operand(leaf, 1 - position);
    SqlKind kind = Comparisons.kindFrom(position, leaf);
    SqlKind strict = lower ? SqlKind.GREATER_THAN : SqlKind.LESS_THAN;
    SqlKind weak = lower ? SqlKind.GREATER_THAN_OR_EQUAL : SqlKind.LESS_THAN_OR_EQUAL;
    boolean bounds =
        Comparisons.operand(leaf, position) instanceof RexInputRef
            && bound instanceof RexLiteral
            && SqlTypeUtil.inSameFamily(
                bound.getType(), Comparisons.operand(leaf, position).getType())
            && dividesAlike((RexLiteral) bound)
            && (kind == strict || kind == weak || kind == SqlKind.EQUALS);
    return bounds ? image.apply((RexLiteral) bound, kind == strict) : calls.bool(true);
  }

  /**
   * Returns whether all of Hive's orders put the same values below a constant. It compares Avro's
   * strings by UTF-16 in some places and by UTF-8 in others, which part from U+D800 on.
   */
  private static boolean dividesAlike(RexLiteral bound) {
    return Comparisons.isOrdered(bound.getType())
        && (!SqlTypeUtil.isCharacter(bound.getType())
            || String.valueOf(bound.getValueAs(String.class))
                .chars()
                .allMatch(unit -> unit < Character.MIN_SURROGATE));
  }

  /**
   * Returns the image of the bounds within which a value on a plan's rows is, unless it is NULL.
   */
  RexNode of(RelNode rel, RexNode value) {
    if (!keepsOrder(value)) {
      return calls.bool(true);
    }
    Bounds ofColumn =
        new Bounds(
            anyOperator,
            lower,
            (literal, strict) -> {
              RexNode mapped =
                  Constants.fold(rel, Expressions.substitute(value, column -> literal));
              return mapped instanceof RexLiteral && !((RexLiteral) mapped).isNull()
                  ? image.apply((RexLiteral) mapped, strict && value instanceof RexInputRef)
                  : calls.bool(true);
            });
    return ofColumn.of(rel, Expressions.columns(value).nth(0));
  }

  private RexNode of(RelNode rel, int column) {
    if (rel instanceof Filter) {
      RexNode condition = ((Filter) rel).getCondition();
      List<RexNode> images = new ArrayList<>();
      RelOptUtil.conjunctions(condition).stream()
          .filter(Comparisons::isSmall)
          .forEach(conjunct -> images.add(in(conjunct, column)));
      images.add(of(Plans.input(rel, 0), column));
      return calls.and(images);
    }
    if (rel instanceof Project) {
      return of(Plans.input(rel, 0), ((Project) rel).getProjects().get(column));
    }
    if (rel instanceof Join) {
      int width = Subplans.width(rel.getInput(0));
      return column < width
          ? of(Plans.input(rel, 0), column)
          : of(Plans.input(rel, 1), column - width);
    }
    if (rel instanceof Aggregate) {
      return ofAggregate((Aggregate) rel, column);
    }
    return rel instanceof Sort ? of(Plans.input(rel, 0), column) : calls.bool(true);
  }

  /** Recognises a column, alone or under functions that never give less for a greater argument. */
  private static boolean keepsOrder(RexNode value) {
    if (!(value instanceof RexCall)) {
      return value instanceof RexInputRef && Comparisons.isOrdered(value.getType());
    }
    List<RexNode> operands = ((RexCall) value).getOperands();
    if (operands.isEmpty() || !keepsOrder(operands.get(0))) {
      return false;
    }
    RelDataType from = operands.get(0).getType();
    if (value.isA(SqlKind.CAST)) {
      return Expressions.isWidening(value)
          || (SqlTypeUtil.isExactNumeric(from) && SqlTypeUtil.isDecimal(value.getType()))
          || (SqlTypeUtil.isDatetime(from)
              && SqlTypeUtil.isDatetime(value.getType())
              && Comparisons.isOrdered(value.getType()));
    }
    if (operands.size() != 2 || !(operands.get(1) instanceof RexLiteral)) {
      return false;
    }
    return (value.isA(SqlKind.PLUS) || value.isA(SqlKind.MINUS))
        ? (SqlTypeUtil.isDecimal(value.getType())
            || SqlTypeName.DAY_INTERVAL_TYPES.contains(operands.get(1).getType().getSqlTypeName()))
        : (SqlTypeUtil.isDatetime(from)
            && Expressions.nameOf((RexCall) value).matches("date_(add|sub)"));
  }

  private RexNode ofAggregate(Aggregate aggregate, int column) {
    RelNode input = Plans.input(aggregate, 0);
    if (column < aggregate.getGroupCount()) {
      return of(input, aggregate.getGroupSet().nth(column));
    }
    AggregateCall call = aggregate.getAggCallList().get(column - aggregate.getGroupCount());
    return AggregateCalls.isExtremum(call) ? of(input, call.getArgList().get(0)) : calls.bool(true);
  }
}
