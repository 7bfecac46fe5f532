package io.propolis.rules.aggregate;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/**
 * A plan as a view of another: the rows of that one that pass some conditions, under a projection.
 */
final class Branch {
  /** The plan's columns, as expressions on those of the other. */
  final List<RexNode> columns;

  /** Conjuncts on the other's columns. */
  final List<RexNode> conditions;

  Branch(List<RexNode> columns, List<RexNode> conditions) {
    this.columns = columns;
    this.conditions = conditions;
  }

  /** Returns a plan as a view of the first operator below its projections and filters. */
  static Branch overCore(RelNode plan) {
    RelNode rel = Plans.unwrap(plan);
    if (!Subplans.isRowWise(rel)) {
      return new Branch(Calls.columnsOf(rel), Collections.emptyList());
    }
    Branch input = overCore(rel.getInput(0));
    List<RexNode> own = Terms.inline(Plans.expressions(rel), input.columns);
    return rel instanceof Project
        ? new Branch(own, input.conditions)
        : new Branch(
            input.columns, Terms.concat(input.conditions, RelOptUtil.conjunctions(own.get(0))));
  }

  /** Restates the view on a plan in which each column that it reads is one of these values. */
  Branch on(List<RexNode> values) {
    return new Branch(Terms.inline(columns, values), Terms.inline(conditions, values));
  }

  /** Returns a view of this view as one of the same plan. */
  Branch under(Branch above) {
    Branch restated = above.on(columns);
    return new Branch(restated.columns, Terms.concat(conditions, restated.conditions));
  }

  /** Returns the view that lacks some conjuncts. */
  Branch without(List<RexNode> conjuncts) {
    List<RexNode> rest = new ArrayList<>(conditions);
    rest.removeAll(conjuncts);
    return new Branch(columns, rest);
  }

  /** Returns the pairs of this view's rows with those of another view of the same plan. */
  Branch beside(Branch right) {
    return new Branch(
        Terms.concat(columns, right.columns), Terms.concat(conditions, right.conditions));
  }

  /** Takes such pairs for the inputs of a join, and returns that join as a view of another. */
  Branch asOutput(RelNode join, RelNode other) {
    return new Branch(columns.subList(0, Subplans.width(join)), conditions)
        .on(Calls.columnsOf(other));
  }

  /**
   * Returns a value in the rows of this view, and NULL in the others. A value that is masked
   * already gets no second CASE, so that fusing many plans two at a time leaves flat expressions.
   */
  RexNode mask(RexNode value, Calls calls) {
    List<RexNode> known = new ArrayList<>();
    RexNode result = value;
    if (isMask(value)) {
      known.addAll(RelOptUtil.conjunctions(((RexCall) value).getOperands().get(0)));
      result = ((RexCall) value).getOperands().get(1);
    }
    List<RexNode> missing = new ArrayList<>(conditions);
    missing.removeIf(condition -> follows(condition, known));
    return missing.isEmpty()
        ? value
        : calls.caseWhen(
            calls.and(Terms.concat(missing, known)),
            calls.cast(result, value.getType()),
            calls.nullOf(value.getType()));
  }

  private static boolean isMask(RexNode value) {
    return value.isA(SqlKind.CASE)
        && ((RexCall) value).getOperands().size() == 3
        && RexUtil.isNullLiteral(((RexCall) value).getOperands().get(2), true);
  }

  /** Returns whether a condition is plainly true wherever some conjuncts are. */
  static boolean follows(RexNode condition, List<RexNode> known) {
    if (known.contains(condition)) {
      return true;
    }
    if (condition.isA(SqlKind.OR)) {
      return ((RexCall) condition).getOperands().stream().anyMatch(part -> follows(part, known));
    }
    return condition.isA(SqlKind.AND)
        && ((RexCall) condition).getOperands().stream().allMatch(part -> follows(part, known));
  }
}
