package io.propolis.rules.join;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.Operators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The move of an inner join past the operator that is its left input. */
final class Step {
  final RelNode passed;

  /** The inner join after the move. */
  final JoinPlan below;

  /** The input of the passed operator that the join then reads. */
  private final int side;

  private Step(RelNode passed, int side, JoinPlan below) {
    this.passed = passed;
    this.side = side;
    this.below = below;
  }

  /**
   * Lists the steps into the preserved side of the nearest outer or anti join, if there are any.
   */
  static List<Step> toOuterJoin(JoinPlan join) {
    List<Step> steps = new ArrayList<>();
    for (Optional<Step> step = of(join); step.isPresent(); step = of(step.get().below)) {
      if (Inlining.hasOutgrown(step.get().below.condition(), join.condition())) {
        break;
      }
      steps.add(step.get());
      if (step.get().passesOuterJoin()) {
        return steps;
      }
    }
    return new ArrayList<>();
  }

  private static Optional<Step> of(JoinPlan join) {
    RelNode rel = Plans.unwrap(join.left);
    ImmutableBitSet read = join.columnsRead(0);
    if (read.isEmpty()) {
      return Optional.empty();
    }
    if (rel instanceof Filter) {
      return Optional.of(new Step(rel, 0, join.with(0, rel.getInput(0))));
    }
    if (rel instanceof Project && !Subplans.isWindow(rel)) {
      return Optional.of(new Step(rel, 0, belowProject(join, (Project) rel)));
    }
    if (rel instanceof Join) {
      JoinPlan other = JoinPlan.of((Join) rel);
      for (int side = 0; side < 2; side++) {
        int offset = other.offset(side);
        if (!Joins.pads(other.type, side) && other.range(side).contains(read)) {
          return Optional.of(new Step(rel, side, join.with(0, other.input(side), i -> i - offset)));
        }
      }
    }
    return Optional.empty();
  }

  private static JoinPlan belowProject(JoinPlan join, Project project) {
    JoinPlan below = JoinPlan.of(join.type, project.getInput(), join.right);
    return below.and(
        Expressions.substitute(
            join.condition(),
            ref ->
                ref.getIndex() < join.offset(1)
                    ? project.getProjects().get(ref.getIndex())
                    : below.joined(1, join.local(1, ref))));
  }

  private boolean passesOuterJoin() {
    return passed instanceof Join
        && (((Join) passed).getJoinType().isOuterJoin()
            || ((Join) passed).getJoinType() == JoinRelType.ANTI);
  }

  /**
   * Rebuilds the passed operator over an input that has the inner join's right columns after its
   * own, and gives those columns after the operator's own.
   */
  RelNode over(RelNode wider) {
    int own = Subplans.width(passed.getInput(side));
    if (passed instanceof Filter) {
      return Subplans.withInput(passed, 0, wider);
    }
    if (passed instanceof Project) {
      List<RexNode> values = new ArrayList<>(((Project) passed).getProjects());
      values.addAll(Operators.columns(wider, own, Subplans.width(wider)));
      return Projections.of(wider, values);
    }
    JoinPlan plan = JoinPlan.of((Join) passed).with(side, wider);
    RelNode join = Joins.of(plan.type, plan.left, plan.right, plan.condition());
    if (side == 1 || !plan.type.projectsRight()) {
      return join;
    }
    List<RexNode> columns = Calls.columnsOf(join);
    Collections.rotate(columns.subList(own, columns.size()), Subplans.width(plan.right));
    return Projections.of(join, columns);
  }
}
