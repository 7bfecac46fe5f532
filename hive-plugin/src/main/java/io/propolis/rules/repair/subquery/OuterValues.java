package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.OuterColumns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Finds and replaces what a subquery reads from the row of the query around it. */
final class OuterValues {
  private OuterValues() {}

  static boolean occurIn(RexNode expression) {
    return Expressions.contains(expression, RexCorrelVariable.class::isInstance)
        || !inSubqueries(expression, 1).isEmpty();
  }

  static boolean occurIn(RelNode plan) {
    return expressionsOf(plan).anyMatch(OuterValues::occurIn);
  }

  /** Returns whether a plan reads the outer row by {@link OuterColumns}. */
  static boolean areBeyondHiveIn(RelNode plan) {
    return expressionsOf(plan)
        .anyMatch(
            expression ->
                Expressions.contains(expression, OuterColumns::isVariable)
                    || !inSubqueries(expression, 1).isEmpty());
  }

  static Stream<RexNode> expressionsOf(RelNode plan) {
    return Plans.nodes(plan).stream().flatMap(rel -> OuterColumns.expressionsAt(rel).stream());
  }

  /** Lists the outer columns that nested subqueries read, given the distance in the first. */
  private static List<RexFieldAccess> inSubqueries(RexNode expression, int distance) {
    List<RexFieldAccess> found = new ArrayList<>();
    Plans.parts(expression).stream()
        .filter(RexSubQuery.class::isInstance)
        .flatMap(nested -> expressionsOf(((RexSubQuery) nested).rel))
        .forEach(
            inner -> {
              Plans.parts(inner).stream()
                  .filter(part -> isColumn(part, distance))
                  .forEach(part -> found.add((RexFieldAccess) part));
              found.addAll(inSubqueries(inner, distance + 1));
            });
    return found;
  }

  private static boolean isColumn(RexNode part, int distance) {
    return part instanceof RexFieldAccess
        && OuterColumns.distanceOf(((RexFieldAccess) part).getReferenceExpr()) == distance;
  }

  /** Returns whether the expression is computed from the outer row alone. */
  static boolean isOne(RexNode expression) {
    return occurIn(expression)
        && Expressions.columns(expression).isEmpty()
        && Hazards.isDeterministic(expression)
        && !Expressions.contains(
            expression, part -> part instanceof RexSubQuery || part instanceof RexOver);
  }

  /** Lists the largest parts that are computed from the outer row alone, once an occurrence. */
  static List<RexNode> in(RexNode expression) {
    List<RexNode> found = new ArrayList<>(inSubqueries(expression, 1));
    replace(
        expression,
        value -> {
          found.add(value);
          return value;
        });
    return found;
  }

  /**
   * Lists them for several expressions, with one spelling for a column that is read at any depth.
   */
  static List<RexNode> in(List<RexNode> expressions) {
    List<RexNode> found = new ArrayList<>();
    expressions.forEach(expression -> found.addAll(in(expression)));
    List<RexNode> nearestFirst = new ArrayList<>(found);
    nearestFirst.sort(Comparator.comparing(OuterValues::isInSubquery));
    found.replaceAll(
        value -> isInSubquery(value) ? nearestFirst.get(indexOf(nearestFirst, value)) : value);
    return found;
  }

  private static boolean isInSubquery(RexNode value) {
    return value instanceof RexFieldAccess && !isColumn(value, 0);
  }

  /** Finds the first of some values that is the same outer column, from whatever distance. */
  static int indexOf(List<RexNode> values, RexNode column) {
    int position = ((RexFieldAccess) column).getField().getIndex();
    return IntStream.range(0, values.size())
        .filter(
            i ->
                values.get(i) instanceof RexFieldAccess
                    && ((RexFieldAccess) values.get(i)).getReferenceExpr()
                        instanceof RexCorrelVariable
                    && ((RexFieldAccess) values.get(i)).getField().getIndex() == position)
        .findFirst()
        .orElseThrow(AssertionError::new);
  }

  /** Replaces those parts, but not in nested subqueries. */
  static RexNode replace(RexNode expression, UnaryOperator<RexNode> replacement) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            // An array or struct is a poor key, and is built from its parts where it is needed.
            return isOne(call) && SqlTypeUtil.isAtomic(call.getType())
                ? replacement.apply(call)
                : super.visitCall(call);
          }

          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            return isOne(access) ? replacement.apply(access) : super.visitFieldAccess(access);
          }
        });
  }

  /**
   * Has the nested subqueries of an expression find each outer column in the rows that the
   * expression is computed on. To them it is then a column of the query right around.
   */
  static RexNode passOn(RexNode expression, RelNode rows, ToIntFunction<RexNode> position) {
    return inSubqueries(expression, 1).isEmpty()
        ? expression
        : expression.accept(passingOn(rows, position, 0));
  }

  private static RexShuttle passingOn(RelNode rows, ToIntFunction<RexNode> position, int distance) {
    return new RexShuttle() {
      @Override
      public RexNode visitFieldAccess(RexFieldAccess access) {
        return distance > 0 && isColumn(access, distance)
            ? OuterColumns.reference(rows, position.applyAsInt(access), 0, distance - 1)
            : super.visitFieldAccess(access);
      }

      @Override
      public RexNode visitSubQuery(RexSubQuery call) {
        RexShuttle inside = passingOn(rows, position, distance + 1);
        return ((RexSubQuery) super.visitSubQuery(call))
            .clone(Plans.editBottomUp(call.rel, rel -> rel.accept(inside)));
      }
    };
  }

  /** Returns an outer value as an expression on the outer query's own columns. */
  static RexNode on(RelNode outer, RexNode value) {
    return value.accept(
        new RexShuttle() {
          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            return access.getReferenceExpr() instanceof RexCorrelVariable
                ? RexInputRef.of(access.getField().getIndex(), outer.getRowType())
                : super.visitFieldAccess(access);
          }
        });
  }
}
