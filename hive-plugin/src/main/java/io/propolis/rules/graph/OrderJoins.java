package io.propolis.rules.graph;

import io.propolis.api.Costs;
import io.propolis.api.Estimate;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Users;
import io.propolis.rules.common.Operators;
import io.propolis.rules.common.RequiredColumns;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;

/**
 * Orders a whole tree of inner, outer, semi and anti joins by what it shuffles and broadcasts. Hive
 * orders only inner joins, and by their rows alone.
 *
 * <pre>
 * Join(l.o = o.o)                  Join(l.o = o.o)
 *   lineitem l                       lineitem l
 *   ...shuffled with orders    =&gt;    Join(o.c = c.c), small enough to broadcast
 *   then customer c                    orders o, customer c
 * </pre>
 *
 * <p>{@link JoinGraph} says why any of its orders gives the same rows. Conditions meet other rows
 * than before, so only joins and filters that are deterministic and cannot fail take part.
 *
 * <p>It pays if Hive's order shuffles, and another is clearly cheaper. The rule finds that order
 * again in its own result, and so stops.
 */
public final class OrderJoins extends HiveRule<OrderJoins.Orders> {
  /** Estimates err more with each join, so a new order must promise more than other rewrites. */
  private static final double DOUBT = 1.3;

  public OrderJoins() {
    super(
        Patterns.any(Join.class, JoinGraph::isPart),
        "Orders inner, outer, semi and anti joins by what they shuffle and broadcast");
  }

  @Override
  protected Optional<Orders> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    Users users = new Users(call);
    if (isInsideLargerGraph(join, users)) {
      return Optional.empty();
    }
    JoinGraph graph = new JoinGraph(join, users::isShared);
    if (graph.leaves.size() < 3 || graph.leaves.size() > JoinGraph.MAX_LEAVES) {
      return Optional.empty();
    }
    ImmutableBitSet.Builder wanted = ImmutableBitSet.builder();
    RequiredColumns.on(join, users).columns.forEach(column -> wanted.set(graph.output.get(column)));
    JoinSearch search = new JoinSearch(graph, wanted.build(), statistics(call));
    boolean hasNews =
        isForced(call)
            ? search.bestCost().value() < 0.99 * search.originalCost().value()
            : search.hiveShuffles();
    return Optional.of(new Orders(join, graph, search)).filter(unused -> hasNews);
  }

  private static boolean isInsideLargerGraph(RelNode rel, Users users) {
    List<Users.Use> uses = users.of(rel);
    if (uses.size() != 1) {
      return false;
    }
    RelNode user = uses.get(0).user;
    return JoinGraph.isPart(user)
        && JoinGraph.leadsInto(user, uses.get(0).input)
        && (user instanceof Join || isInsideLargerGraph(user, users));
  }

  @Override
  protected Verdict correct(Orders orders) {
    return Verdict.yes();
  }

  @Override
  protected Verdict pays(Orders orders, Statistics statistics) {
    Costs costs = new Costs(statistics);
    JoinSearch search = orders.search;
    Estimate inputs =
        orders.graph.leaves.stream()
            .map(leaf -> costs.of(leaf.rel))
            .reduce(Estimate.real(0), Estimate::plus);
    return search
        .originalCost()
        .known()
        .and(
            () -> orders.graph.leaves.stream().noneMatch(OrderJoins::isBucketed),
            "a table is bucketed, and Hive may join it without a shuffle")
        .and(
            () ->
                Costs.saves(
                    search.originalCost().plus(inputs),
                    search.bestCost().plus(inputs),
                    "no order is clearly cheaper than Hive's"))
        .and(
            () -> search.bestCost().value() * DOUBT < search.originalCost().value(),
            "no order is clearly cheaper than Hive's");
  }

  private static boolean isBucketed(JoinGraph.Leaf leaf) {
    return Operators.scanBelow(leaf.rel)
        .filter(scan -> ((RelOptHiveTable) scan.getTable()).getHiveTableMD().getNumBuckets() > 0)
        .isPresent();
  }

  @Override
  protected RelNode rewrite(Orders orders, RelBuilder builder) {
    return Calls.conform(orders.search.build(), orders.join.getRowType());
  }

  /** The top join of a graph, and the search among its orders. */
  static final class Orders {
    final Join join;
    final JoinGraph graph;
    final JoinSearch search;

    Orders(Join join, JoinGraph graph, JoinSearch search) {
      this.join = join;
      this.graph = graph;
      this.search = search;
    }
  }
}
