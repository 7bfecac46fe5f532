package io.propolis.rules.graph;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.plan.Expressions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest order of a graph's joins: among all bushy trees without a cross product if
 * they are few, and otherwise by always making the smallest result next. Each set of inputs is
 * estimated once, so no order gains by an estimate that happens to be lower on its way.
 */
final class JoinSearch {
  /** The sets of inputs that the exact search may estimate, and the greedy one as many again. */
  private static final int MAX_SETS = 150;

  /** The cheapest order found to join one set of inputs. */
  private static final class Order {
    final @Nullable Order left;
    final @Nullable Order right;
    final long leaves;
    final Estimate cost;

    Order(@Nullable Order left, @Nullable Order right, long leaves, Estimate cost) {
      this.left = left;
      this.right = right;
      this.leaves = leaves;
      this.cost = cost;
    }
  }

  private final JoinGraph graph;
  private final ImmutableBitSet wanted;
  private final Statistics statistics;
  private final Costs costs;

  /** For each set of inputs, a plan that stands for its rows. */
  private final Map<Long, JoinTree> sets = new HashMap<>();

  /** Pairs of sets of inputs between which there is a key. */
  private final List<JoinGraph.Split> keys = new ArrayList<>();

  private final List<Order> singles = new ArrayList<>();
  private final Order original;
  private @Nullable Order best;

  /** Takes the graph's columns that the rest of the plan needs. */
  JoinSearch(JoinGraph graph, ImmutableBitSet wanted, Statistics statistics) {
    this.graph = graph;
    this.wanted = wanted;
    this.statistics = statistics;
    costs = new Costs(statistics);
    for (RexNode predicate : graph.predicates) {
      if (predicate.isA(Expressions.EQUALITIES)) {
        List<RexNode> sides = Plans.operands(predicate);
        keys.add(
            new JoinGraph.Split(
                graph.leavesOf(Expressions.columns(sides.get(0))),
                graph.leavesOf(Expressions.columns(sides.get(1)))));
      }
    }
    Map<Long, Order> made = new HashMap<>();
    for (int leaf = 0; leaf < graph.leaves.size(); leaf++) {
      JoinTree tree = JoinTree.of(graph, leaf).trimmed(graph, wanted);
      sets.put(tree.leaves, tree);
      singles.add(new Order(null, null, tree.leaves, Estimate.real(0)));
      made.put(tree.leaves, singles.get(leaf));
    }
    for (JoinGraph.Split split : graph.splits) {
      made.put(
          split.left | split.right,
          join(
              Objects.requireNonNull(made.get(split.left)),
              Objects.requireNonNull(made.get(split.right))));
    }
    original = Objects.requireNonNull(made.get(graph.all()));
  }

  /** Returns the cost of the joins in Hive's order, without that of their inputs. */
  Estimate originalCost() {
    return original.cost;
  }

  /** Returns whether Hive's order needs a shuffle. Among map joins alone, little is at stake. */
  boolean hiveShuffles() {
    return graph.splits.stream()
        .anyMatch(it -> costs.isShuffled(typeOf(it.right), tree(it.left).rel, tree(it.right).rel));
  }

  Estimate bestCost() {
    return best().cost;
  }

  /** Builds the best order, with the graph's output. */
  RelNode build() {
    return build(best()).select(graph.output);
  }

  private JoinTree build(Order order) {
    return order.left == null || order.right == null
        ? JoinTree.of(graph, Long.numberOfTrailingZeros(order.leaves))
        : build(order.left).join(graph, build(order.right));
  }

  private Order best() {
    if (best == null) {
      Optional<Order> exact = exact();
      best =
          (exact.isPresent() ? exact : greedy())
              .filter(it -> it.cost.value() < original.cost.value())
              .orElse(original);
    }
    return best;
  }

  /** Counts the sets before it estimates any. */
  private Optional<Order> exact() {
    List<Long> connected = singles.stream().map(it -> it.leaves).collect(Collectors.toList());
    Set<Long> seen = new HashSet<>(connected);
    for (int i = 0; i < connected.size(); i++) {
      for (Order single : singles) {
        long more = connected.get(i) | single.leaves;
        if (canJoin(connected.get(i), single.leaves) && seen.add(more)) {
          connected.add(more);
        }
      }
      if (connected.size() > MAX_SETS) {
        return Optional.empty();
      }
    }
    Map<Long, Order> orders = new LinkedHashMap<>();
    singles.forEach(it -> orders.put(it.leaves, it));
    for (long set : connected.subList(singles.size(), connected.size())) {
      orders.values().stream()
          .filter(
              left ->
                  (left.leaves & ~set) == 0
                      && orders.containsKey(set & ~left.leaves)
                      && canJoin(left.leaves, set & ~left.leaves))
          .map(left -> join(left, Objects.requireNonNull(orders.get(set & ~left.leaves))))
          .min(Comparator.comparingDouble(order -> order.cost.value()))
          .ifPresent(order -> orders.put(set, order));
    }
    return Optional.ofNullable(orders.get(graph.all()));
  }

  private Optional<Order> greedy() {
    List<Order> parts = new ArrayList<>(singles);
    int limit = sets.size() + MAX_SETS;
    while (parts.size() > 1) {
      Order next = null;
      for (Order left : parts) {
        for (Order right : parts) {
          if (sets.size() <= limit && canJoin(left.leaves, right.leaves)) {
            Order joined = join(left, right);
            next = next == null || rows(joined) < rows(next) ? joined : next;
          }
        }
      }
      if (next == null || sets.size() > limit) {
        return Optional.empty();
      }
      parts.remove(next.left);
      parts.remove(next.right);
      parts.add(next);
    }
    return Optional.of(parts.get(0));
  }

  private double rows(Order order) {
    return statistics.rows(tree(order.leaves).rel).value();
  }

  private boolean canJoin(long left, long right) {
    if ((left & right) != 0 || typeOf(left) != JoinRelType.INNER) {
      return false;
    }
    if (typeOf(right) != JoinRelType.INNER) {
      return (graph.leavesOf(Expressions.columns(leafOf(right).condition)) & ~(left | right)) == 0;
    }
    return graph.equal.stream()
            .map(graph::leavesOf)
            .anyMatch(it -> (it & left) != 0 && (it & right) != 0)
        || keys.stream().anyMatch(key -> isKey(key, left, right) || isKey(key, right, left));
  }

  private static boolean isKey(JoinGraph.Split key, long left, long right) {
    return key.left != 0 && key.right != 0 && (key.left & ~left) == 0 && (key.right & ~right) == 0;
  }

  /** Returns the type of the join that has a set of inputs on its right. */
  private JoinRelType typeOf(long leaves) {
    return Long.bitCount(leaves) == 1 ? leafOf(leaves).type : JoinRelType.INNER;
  }

  private JoinGraph.Leaf leafOf(long single) {
    return graph.leaves.get(Long.numberOfTrailingZeros(single));
  }

  private JoinTree tree(long leaves) {
    return Objects.requireNonNull(sets.get(leaves));
  }

  private Order join(Order left, Order right) {
    JoinTree a = tree(left.leaves);
    JoinTree b = tree(right.leaves);
    JoinTree result =
        sets.computeIfAbsent(
            a.leaves | b.leaves, unused -> a.join(graph, b).trimmed(graph, wanted));
    Estimate own = costs.ofJoining(typeOf(b.leaves), a.rel, b.rel, result.rel);
    return new Order(left, right, result.leaves, left.cost.plus(right.cost).plus(own));
  }
}
