package io.propolis.rules.graph;

import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Filters;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import io.propolis.rules.common.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/** Some inputs of a graph, joined in one order, with every condition among them applied. */
final class JoinTree {
  final long leaves;
  final RelNode rel;

  /** The graph's number for each column. */
  private final List<Integer> columns;

  private JoinTree(long leaves, RelNode rel, List<Integer> columns) {
    this.leaves = leaves;
    this.rel = rel;
    this.columns = columns;
  }

  /** Returns one input. The filters on an attached one must wait until it is attached. */
  static JoinTree of(JoinGraph graph, int index) {
    JoinGraph.Leaf leaf = graph.leaves.get(index);
    JoinTree tree =
        new JoinTree(
            1L << index,
            leaf.rel,
            ImmutableIntList.range(leaf.offset, leaf.offset + Subplans.width(leaf.rel)));
    return leaf.isAttached() ? tree : tree.filtered(covered(graph, tree.leaves, index == 0));
  }

  /** Lists the predicates on some inputs alone. One without a column goes with the first input. */
  private static List<RexNode> covered(JoinGraph graph, long leaves, boolean withConstants) {
    return graph.predicates.stream()
        .filter(
            it ->
                Expressions.columns(it).isEmpty()
                    ? withConstants
                    : (graph.leavesOf(Expressions.columns(it)) & ~leaves) == 0)
        .collect(Collectors.toList());
  }

  /** Returns the leaf if this is one that has yet to be attached. */
  Optional<JoinGraph.Leaf> unattached(JoinGraph graph) {
    return Optional.of(graph.leaves.get(Long.numberOfTrailingZeros(leaves)))
        .filter(leaf -> Long.bitCount(leaves) == 1 && leaf.isAttached());
  }

  JoinTree join(JoinGraph graph, JoinTree right) {
    List<Integer> both = new ArrayList<>(columns);
    both.addAll(right.columns);
    List<RexNode> due = covered(graph, leaves | right.leaves, false);
    due.removeAll(covered(graph, leaves, false));
    Optional<JoinGraph.Leaf> attached = right.unattached(graph);
    if (attached.isPresent()) {
      JoinRelType type = attached.get().type;
      RelNode join =
          Joins.of(type, rel, right.rel, condition(attached.get().condition, both, right));
      return new JoinTree(leaves | right.leaves, join, type.projectsRight() ? both : columns)
          .filtered(due);
    }
    due.removeAll(covered(graph, right.leaves, false));
    for (ImmutableBitSet equal : graph.equal) {
      Optional<RexNode> own = anyOf(equal);
      right
          .anyOf(equal)
          .ifPresent(other -> own.ifPresent(it -> due.add(0, new Calls(rel).equal(it, other))));
    }
    return new JoinTree(
        leaves | right.leaves,
        Joins.of(JoinRelType.INNER, rel, right.rel, condition(due, both, right)),
        both);
  }

  /** Returns the first of some equal columns that is here, under the graph's number. */
  private Optional<RexNode> anyOf(ImmutableBitSet equal) {
    return equal.asList().stream()
        .filter(columns::contains)
        .findFirst()
        .map(column -> new RexInputRef(column, Subplans.typeOf(rel, columns.indexOf(column))));
  }

  private RexNode condition(List<RexNode> conjuncts, List<Integer> both, JoinTree right) {
    return Expressions.substitute(
        new Calls(rel).and(conjuncts),
        ref -> {
          int at = both.indexOf(ref.getIndex());
          return new RexInputRef(
              at,
              at < columns.size()
                  ? Subplans.typeOf(rel, at)
                  : Subplans.typeOf(right.rel, at - columns.size()));
        });
  }

  private JoinTree filtered(List<RexNode> conjuncts) {
    RexNode condition =
        Expressions.substitute(new Calls(rel).and(conjuncts), ref -> column(ref.getIndex()));
    return new JoinTree(leaves, Filters.of(rel, condition), columns);
  }

  /** Drops the columns that neither the graph's user nor a later join needs. */
  JoinTree trimmed(JoinGraph graph, ImmutableBitSet wanted) {
    ImmutableBitSet.Builder needed = wanted.rebuild();
    boolean loose = unattached(graph).isPresent();
    for (RexNode predicate : graph.predicates) {
      if (loose || (graph.leavesOf(Expressions.columns(predicate)) & ~leaves) != 0) {
        needed.addAll(Expressions.columns(predicate));
      }
    }
    for (int leaf = 0; leaf < graph.leaves.size(); leaf++) {
      if (loose || (leaves & (1L << leaf)) == 0) {
        needed.addAll(Expressions.columns(graph.leaves.get(leaf).condition));
      }
    }
    for (ImmutableBitSet equal : graph.equal) {
      if ((graph.leavesOf(equal) & ~leaves) != 0) {
        anyOf(equal).ifPresent(it -> needed.addAll(Expressions.columns(it)));
      }
    }
    List<Integer> kept = columns.stream().filter(needed::get).collect(Collectors.toList());
    return kept.isEmpty() || kept.size() == columns.size()
        ? this
        : new JoinTree(leaves, select(kept), kept);
  }

  RelNode select(List<Integer> wanted) {
    return Projections.of(rel, wanted.stream().map(this::column).collect(Collectors.toList()));
  }

  private RexNode column(int number) {
    return Operators.column(rel, columns.indexOf(number));
  }
}
