package io.propolis.rules.aggregate;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The way from an operator down through projections, filters and joins to a part of its plan. */
final class Path {
  /** The operators above the end, from the top. */
  private final List<RelNode> operators;

  /** The input that the path takes at each of them. */
  private final List<Integer> sides;

  final RelNode end;

  private Path(List<RelNode> operators, List<Integer> sides, RelNode end) {
    this.operators = operators;
    this.sides = sides;
    this.end = Plans.unwrap(end);
  }

  /** Returns the path that ends where it starts. */
  static Path at(RelNode top) {
    return new Path(Collections.emptyList(), Collections.emptyList(), top);
  }

  /** Lists the paths to each input of each join in reach, the upper ones first. */
  static List<Path> toJoinInputs(RelNode top) {
    List<Path> found = new ArrayList<>();
    at(top).collectJoinInputs(found);
    return found;
  }

  private void collectJoinInputs(List<Path> found) {
    if (end instanceof Join) {
      int sidesShown = ((Join) end).getJoinType().projectsRight() ? 2 : 1;
      for (int side = 0; side < sidesShown; side++) {
        Path longer = then(side);
        found.add(longer);
        longer.collectJoinInputs(found);
      }
    } else if (Subplans.isRowWise(end)) {
      then(0).collectJoinInputs(found);
    }
  }

  private Path then(int side) {
    return new Path(
        Terms.concat(operators, Collections.singletonList(end)),
        Terms.concat(sides, Collections.singletonList(side)),
        end.getInput(side));
  }

  List<RelNode> operators() {
    return operators;
  }

  boolean isDeterministic() {
    return operators.stream()
        .flatMap(operator -> Plans.expressions(operator).stream())
        .allMatch(Hazards::isDeterministic);
  }

  /** Returns whether a row can reach the top with NULLs in place of a row of the end. */
  boolean pads() {
    return IntStream.range(0, operators.size()).anyMatch(this::padsAt);
  }

  private boolean padsAt(int step) {
    if (!(operators.get(step) instanceof Join)) {
      return false;
    }
    Join join = (Join) operators.get(step);
    int side = sides.get(step);
    return Joins.pads(join.getJoinType(), side)
        && !(join.getCondition().isAlwaysTrue() && isOneRow(Plans.input(join, side)));
  }

  private static boolean isOneRow(RelNode rel) {
    return rel instanceof Project
        ? isOneRow(Plans.input(rel, 0))
        : rel instanceof Aggregate && ((Aggregate) rel).getGroupCount() == 0;
  }

  /**
   * Restates an expression on the top's columns on those of the end. That fails if it reads
   * anything else, if it grows too large, or if it would not be NULL in a padded row.
   */
  Optional<RexNode> trace(RexNode expression) {
    RexNode traced = expression;
    for (int step = 0; step < operators.size(); step++) {
      RelNode operator = operators.get(step);
      if (operator instanceof Project) {
        traced = Terms.inline(traced, ((Project) operator).getProjects());
        if (Inlining.hasOutgrown(traced, expression)) {
          return Optional.empty();
        }
      } else if (operator instanceof Join) {
        ImmutableBitSet own = columnsAt(step);
        if (!own.contains(Expressions.columns(traced))
            || (padsAt(step) && !Nulls.isNull(traced, own))) {
          return Optional.empty();
        }
        int offset = offsetAt(step);
        RelDataType row = inputAt(step).getRowType();
        traced =
            Expressions.substitute(traced, ref -> RexInputRef.of(ref.getIndex() - offset, row));
      }
    }
    return Optional.of(traced);
  }

  private RelNode inputAt(int step) {
    return operators.get(step).getInput(sides.get(step));
  }

  private int offsetAt(int step) {
    return sides.get(step) == 0 ? 0 : Subplans.width(operators.get(step).getInput(0));
  }

  /** Returns the columns of the input taken, as the operator's expressions number them. */
  private ImmutableBitSet columnsAt(int step) {
    return ImmutableBitSet.range(Subplans.width(inputAt(step))).shift(offsetAt(step));
  }

  /** Returns the columns of the end that the operators read, if these are wanted of the top. */
  ImmutableBitSet needed(ImmutableBitSet wanted) {
    ImmutableBitSet columns = wanted;
    for (int step = 0; step < operators.size(); step++) {
      columns = neededAt(step, columns);
    }
    return columns;
  }

  private ImmutableBitSet neededAt(int step, ImmutableBitSet wanted) {
    RelNode operator = operators.get(step);
    ImmutableBitSet read =
        operator instanceof Project
            ? Expressions.columns(Terms.pick(wanted, ((Project) operator).getProjects()))
            : wanted.union(Expressions.columns(Plans.expressions(operator)));
    return read.intersect(columnsAt(step)).shift(-offsetAt(step));
  }

  /**
   * Rebuilds the operators over a new end, and carries its extra columns to the top. At either end,
   * the extra columns count as old ones that follow the last.
   *
   * @param wanted the columns to keep at the top
   * @param newEnd has the columns {@link #needed} for them, and the extra ones
   */
  Remapped replaceEnd(ImmutableBitSet wanted, Remapped newEnd) {
    return rebuild(0, wanted, newEnd);
  }

  private Remapped rebuild(int step, ImmutableBitSet wanted, Remapped newEnd) {
    if (step == operators.size()) {
      return newEnd;
    }
    RelNode operator = operators.get(step);
    Remapped input = rebuild(step + 1, neededAt(step, wanted), newEnd);
    if (operator instanceof Join) {
      return rebuildJoin(step, input);
    }
    if (operator instanceof Filter) {
      List<RexNode> condition = Terms.map(Plans.expressions(operator), input::apply);
      return new Remapped(Filters.of(input.plan, condition), input.origins);
    }
    List<RexNode> values =
        Terms.map(Terms.pick(wanted, ((Project) operator).getProjects()), input::apply);
    List<Integer> origins = new ArrayList<>(wanted.asList());
    int inputWidth = Subplans.width(inputAt(step));
    for (int origin : input.origins) {
      if (origin >= inputWidth) {
        values.add(input.column(origin));
        origins.add(origin - inputWidth + Subplans.width(operator));
      }
    }
    return Remapped.project(input.plan, values, origins);
  }

  private Remapped rebuildJoin(int step, Remapped input) {
    Join join = (Join) operators.get(step);
    boolean onLeft = sides.get(step) == 0;
    RelNode left = onLeft ? input.plan : join.getLeft();
    RelNode right = onLeft ? join.getRight() : input.plan;
    int leftWidth = Subplans.width(join.getLeft());
    int bothWidth = leftWidth + Subplans.width(join.getRight());
    List<Integer> own = Terms.map(input.origins, origin -> originAbove(step, origin));
    List<Integer> other = ImmutableBitSet.range(bothWidth).except(columnsAt(step)).asList();
    List<Integer> origins = onLeft ? Terms.concat(own, other) : Terms.concat(other, own);
    List<RexNode> columns = Terms.sideBySide(left, right);
    // A semi join's condition numbers the right columns as its output numbers the extra ones.
    RexNode condition =
        Expressions.substitute(
            join.getCondition(), old -> columns.get(origins.lastIndexOf(old.getIndex())));
    Join rebuilt = join.copy(join.getTraitSet(), condition, left, right, join.getJoinType(), false);
    return new Remapped(rebuilt, origins.subList(0, Subplans.width(rebuilt)));
  }

  private int originAbove(int step, int origin) {
    int inputWidth = Subplans.width(inputAt(step));
    if (origin >= inputWidth) {
      return origin - inputWidth + Subplans.width(operators.get(step));
    }
    return origin == Remapped.NEW ? origin : origin + offsetAt(step);
  }
}
