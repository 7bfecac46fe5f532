package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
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
    return Expressions.contains(expression, RexCorrelVariable.class::isInstance);
  }

  static boolean occurIn(RelNode plan) {
    return Plans.nodes(plan).stream()
        .flatMap(rel -> Plans.expressions(rel).stream())
        .anyMatch(OuterValues::occurIn);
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
    List<RexNode> found = new ArrayList<>();
    replace(
        expression,
        value -> {
          found.add(value);
          return value;
        });
    return found;
  }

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
