package io.propolis.rules.repair.subquery;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What a repair may read a second time. It must give the same rows, and it must be small, since
 * copies of copies double the plan with each subquery.
 */
final class Copies {
  /** The operators of a plan that is copied by choice, and of one where nothing else is left. */
  private static final int FEW = 60;

  private static final int MOST = 300;

  private Copies() {}

  static boolean isRepeatable(RelNode plan) {
    return everywhere(
        plan, rel -> Hazards.volatileParts(rel).isEmpty() && !Hazards.dependsOnRowOrder(rel));
  }

  /**
   * Returns whether two reads give the same rows, unless those arrive in another order. That must
   * do where nothing else is left, as it does for Hive's own decorrelator.
   */
  static boolean isSteady(RelNode plan) {
    return everywhere(plan, rel -> Hazards.volatileParts(rel).isEmpty());
  }

  private static boolean everywhere(RelNode plan, Predicate<RelNode> test) {
    return Plans.nodes(plan).stream().allMatch(test)
        && subqueries(plan).allMatch(nested -> everywhere(nested.call.rel, test));
  }

  /** A correlated subquery of the plan may yet copy a part of it. */
  static boolean isCheap(RelNode plan) {
    return size(plan, FEW) <= FEW
        && subqueries(plan).noneMatch(nested -> OuterValues.occurIn(nested.call.rel));
  }

  static Stream<Subquery> subqueries(RelNode plan) {
    return Plans.nodes(plan).stream().flatMap(rel -> Subquery.of(rel).stream());
  }

  /**
   * Returns a plan with a column for each outer value of a subquery, and a row for each outer row.
   * If the outer rows cannot be copied, it reads their source: a value that no outer row has only
   * costs time.
   */
  static Optional<RelNode> outerValues(Subquery subquery, RelNode outer) {
    List<RexNode> values = new ArrayList<>(subquery.outerValues());
    values.replaceAll(value -> OuterValues.on(outer, value));
    return isRepeatable(outer) && isCheap(outer)
        ? Optional.of(Projections.of(outer, values))
        : fromSource(Plans.unwrap(outer), values);
  }

  private static Optional<RelNode> fromSource(RelNode rel, List<RexNode> values) {
    boolean isTable =
        Plans.nodes(rel).stream().noneMatch(Join.class::isInstance)
            && !subqueries(rel).findAny().isPresent();
    ImmutableBitSet used = Expressions.columns(values);
    // A projection needs a column.
    ImmutableBitSet read = used.isEmpty() ? ImmutableBitSet.of(0) : used;
    Optional<RelNode> below = isTable && isRepeatable(rel) ? Optional.empty() : below(rel, read);
    if (!below.isPresent()) {
      return isSteady(rel) && size(rel, MOST) <= MOST
          ? Optional.of(Projections.of(rel, values))
          : Optional.empty();
    }
    List<RexNode> moved = new ArrayList<>(values);
    moved.replaceAll(
        value ->
            Expressions.substitute(
                value,
                it -> RexInputRef.of(read.indexOf(it.getIndex()), below.get().getRowType())));
    return Optional.of(Projections.of(below.get(), moved));
  }

  /** Computes some columns of an operator from one input, without what the operator drops. */
  private static Optional<RelNode> below(RelNode rel, ImmutableBitSet columns) {
    if (rel instanceof Project) {
      List<RexNode> values = each(columns, Plans.expressions(rel)::get);
      return values.stream().allMatch(Hazards::isDeterministic)
              && values.stream().noneMatch(Subquery::holdsSubquery)
              && !RexOver.containsOver(values, null)
          ? fromSource(Plans.input(rel, 0), values)
          : Optional.empty();
    }
    if (rel instanceof Aggregate && Aggregate.isSimple((Aggregate) rel)) {
      ImmutableBitSet keys = ((Aggregate) rel).getGroupSet();
      return !keys.isEmpty() && columns.length() <= keys.cardinality()
          ? fromInput(rel, 0, columns, keys::nth)
          : Optional.empty();
    }
    if (rel instanceof Join) {
      int width = Subplans.width(rel.getInput(0));
      int side = columns.length() <= width ? 0 : 1;
      return (side == 0 || columns.nth(0) >= width) && !Joins.pads(((Join) rel).getJoinType(), side)
          ? fromInput(rel, side, columns, column -> column - side * width)
          : Optional.empty();
    }
    if (rel instanceof Filter) {
      // Its other conjuncts may prune partitions.
      List<RexNode> plain = RelOptUtil.conjunctions(((Filter) rel).getCondition());
      if (plain.removeIf(it -> !SubqueryRepair.isPlain(it))) {
        RelNode rest = Filters.of(Plans.input(rel, 0), plain);
        return fromSource(rest, each(columns, Calls.columnsOf(rest)::get));
      }
    }
    return rel instanceof Filter || rel instanceof Sort
        ? fromInput(rel, 0, columns, column -> column)
        : Optional.empty();
  }

  private static Optional<RelNode> fromInput(
      RelNode rel, int index, ImmutableBitSet columns, IntFunction<Integer> position) {
    RelNode input = Plans.input(rel, index);
    return fromSource(
        input, each(columns, column -> RexInputRef.of(position.apply(column), input.getRowType())));
  }

  private static List<RexNode> each(ImmutableBitSet columns, IntFunction<RexNode> value) {
    List<RexNode> values = new ArrayList<>();
    columns.forEach(column -> values.add(value.apply(column)));
    return values;
  }

  /** Counts a shared operator as often as it is used, and stops soon after a limit. */
  private static int size(RelNode rel, int limit) {
    int size = 1;
    for (RelNode input : Plans.inputs(rel)) {
      size += size > limit ? 0 : size(input, limit - size);
    }
    return size;
  }
}
