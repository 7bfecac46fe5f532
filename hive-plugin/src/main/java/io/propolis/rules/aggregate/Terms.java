package io.propolis.rules.aggregate;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Expressions on lists of columns, as the rules of this family combine them. */
final class Terms {
  private Terms() {}

  /** Returns an item's position in a list, adding it if it is not there yet. */
  static <T> int register(List<T> list, T item) {
    if (!list.contains(item)) {
      list.add(item);
    }
    return list.indexOf(item);
  }

  /** Replaces each column reference by the value in that position. */
  static RexNode inline(RexNode expression, List<RexNode> values) {
    return Expressions.substitute(expression, column -> values.get(column.getIndex()));
  }

  /** Does so in each of several expressions. */
  static List<RexNode> inline(List<RexNode> terms, List<RexNode> columns) {
    return map(terms, term -> inline(term, columns));
  }

  /** Returns the values in some positions. */
  static List<RexNode> pick(Iterable<Integer> positions, List<RexNode> values) {
    List<RexNode> picked = new ArrayList<>();
    positions.forEach(position -> picked.add(values.get(position)));
    return picked;
  }

  /** Returns a function's results, in a list that may be changed. */
  static <T, R> List<R> map(List<T> items, Function<T, R> function) {
    return items.stream().map(function).collect(Collectors.toCollection(ArrayList::new));
  }

  /** Renumbers a grouping set by the positions of its columns among some keys. */
  static ImmutableBitSet positions(ImmutableBitSet set, ImmutableBitSet keys) {
    return ImmutableBitSet.of(map(set.asList(), keys::indexOf));
  }

  /** Returns two lists one after the other, in a list that may be changed. */
  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** Returns references to the columns of two plans side by side, as a join condition sees them. */
  static List<RexNode> sideBySide(RelNode left, RelNode right) {
    return concat(
        Calls.columnsOf(left), RexUtil.shift(Calls.columnsOf(right), Subplans.width(left)));
  }

  /** Returns whether grouping by these values merges only rows that nothing could tell apart. */
  static boolean groupExactly(List<RexNode> values) {
    return values.stream().map(RexNode::getType).allMatch(Expressions::hasExactEquality);
  }

  /** Returns whether an operator is a projection that may be inlined into values on its columns. */
  static boolean canInline(List<RexNode> values, RelNode rel) {
    List<RexNode> own = Plans.expressions(rel);
    return rel instanceof Project
        && !Subplans.isWindow(rel)
        && own.stream().allMatch(Hazards::isDeterministic)
        && values.stream().noneMatch(value -> Inlining.hasOutgrown(inline(value, own), value));
  }

  /** Returns the first operator below any such projections and filters. */
  static RelNode core(RelNode plan) {
    RelNode rel = Plans.unwrap(plan);
    return Subplans.isRowWise(rel) ? core(rel.getInput(0)) : rel;
  }
}
