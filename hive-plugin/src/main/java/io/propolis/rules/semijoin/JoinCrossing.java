package io.propolis.rules.semijoin;

import io.propolis.api.Hazards;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.JoinKeys;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/**
 * The conditions of {@link PushSemiJoinBelowJoin}. A semi join crosses a whole tree of joins at
 * once: left in the middle, it would cut the tree in two for Hive's join ordering.
 */
final class JoinCrossing extends Crossing {
  /**
   * A leaf of the tree that has all the semi join's columns, and how to put the tree back over it.
   */
  private static final class Route {
    final SemiJoinFilter landed;
    final UnaryOperator<RelNode> rebuild;

    Route(SemiJoinFilter landed, UnaryOperator<RelNode> rebuild) {
      this.landed = landed;
      this.rebuild = rebuild;
    }
  }

  private final List<Route> routes;
  private @Nullable Route best;

  JoinCrossing(Descent descent, Surroundings surroundings) {
    super(descent, surroundings);
    routes = routes(semiJoin);
  }

  private static List<Route> routes(SemiJoinFilter above) {
    Join join = (Join) above.left;
    List<Route> routes = new ArrayList<>();
    for (int side = 0; side < 2 && Hazards.isDeterministic(join.getCondition()); side++) {
      int input = side;
      Optional<SemiJoinFilter> entered = enter(above, side);
      if (!entered.isPresent()) {
        continue;
      }
      Descent next = Descent.of(entered.get());
      boolean intoJoin = next.semiJoin.left instanceof Join;
      List<Route> further =
          intoJoin && next.passable.holds() ? routes(next.semiJoin) : Collections.emptyList();
      for (Route route : further) {
        routes.add(
            new Route(
                route.landed,
                leaf -> Subplans.withInput(join, input, next.rebuild(route.rebuild.apply(leaf)))));
      }
      if (further.isEmpty() && !(intoJoin && isInner(join) && isInner((Join) next.semiJoin.left))) {
        routes.add(new Route(entered.get(), leaf -> Subplans.withInput(join, input, leaf)));
      }
    }
    return routes;
  }

  private static boolean isInner(Join join) {
    return join.getJoinType() == JoinRelType.INNER;
  }

  /**
   * Moves a semi join onto one input, if that is never padded and has each column or one equal to
   * it.
   */
  private static Optional<SemiJoinFilter> enter(SemiJoinFilter above, int side) {
    Join join = (Join) above.left;
    if (Joins.pads(join.getJoinType(), side)) {
      return Optional.empty();
    }
    Map<Integer, Integer> positions = new HashMap<>();
    for (int column : above.columns()) {
      OptionalInt position = JoinKeys.positionIn(join, side, column);
      if (!position.isPresent()) {
        return Optional.empty();
      }
      positions.put(column, position.getAsInt());
    }
    return Optional.of(
        above.renumbered(join.getInput(side), column -> positions.getOrDefault(column, column)));
  }

  @Override
  Verdict keepsRows() {
    return Verdict.require(
            Hazards.isDeterministic(((Join) semiJoin.left).getCondition()),
            "the join below is not deterministic")
        .and(
            () -> !routes.isEmpty(),
            "no one input that is never padded with NULLs has all the keys");
  }

  @Override
  Verdict isPromising(Statistics statistics) {
    SemiJoinFilter landed = best().landed;
    if (goesOn(landed)) {
      return Verdict.yes();
    }
    return Verdict.require(
            !semiJoin.isAnti(), "how much an anti join drops is not known well enough")
        .and(() -> landed.isCheap(statistics));
  }

  @Override
  RelNode crossed(Function<SemiJoinFilter, RelNode> land) {
    return best().rebuild.apply(Projections.identity(land.apply(best().landed)));
  }

  /** Returns the next crossing on the best route. Call only if this crossing is correct. */
  Optional<Crossing> next() {
    return below(best().landed, surroundings);
  }

  /**
   * Prefers a leaf in which the semi join can go on, then the smallest: the dimension that it
   * filters.
   */
  private Route best() {
    if (best == null) {
      best =
          Collections.min(
              routes,
              Comparator.comparing((Route route) -> !goesOn(route.landed))
                  .thenComparingDouble(
                      route -> surroundings.statistics.rows(route.landed.left).value()));
    }
    return best;
  }
}
