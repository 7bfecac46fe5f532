package io.propolis.rules.semijoin;

import io.propolis.api.Hazards;
import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Plans;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Joins;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.tools.RelBuilder;

/**
 * Lets a selective join above an aggregate, window or union also filter below it.
 *
 * <pre>
 * Join(k = d.k)                Join(k = d.k)
 *   Aggregate(k; sum(v))         Aggregate(k; sum(v))
 *     t                    =&gt;      SemiJoin(k = d.k)
 *   d                                t, d
 *                                d
 * </pre>
 *
 * <p>An inner or semi join drops every row whose keys have no partner, and so does an outer join on
 * its padded side, so a semi join on some of those keys may drop them earlier. It may look the keys
 * up in any input that they come from, such as one dimension of several, since that has at least
 * the keys that matter. The semi join adds no duplicates, and the join itself stays. From there on
 * the conditions are those of pushing a semi join.
 *
 * <p>The filtering input is read twice, so it must be repeatable, and to pay, small and cheap. The
 * rule stops because it makes no second copy of one input.
 */
final class CopyFilteringJoinAsSemiJoin extends HiveRule<CopyFilteringJoinAsSemiJoin.Copy> {
  CopyFilteringJoinAsSemiJoin() {
    super(
        Patterns.any(Join.class, join -> join.getJoinType() != JoinRelType.ANTI),
        "Copies a selective join below an aggregate, window or union as a semi join");
  }

  @Override
  protected Optional<Copy> match(RelOptRuleCall call) {
    Join join = call.rel(0);
    Crossing.Surroundings surroundings = new Crossing.Surroundings(call, statistics(call));
    List<Copy> copies = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      int filtered = side;
      if (dropsUnmatchedRows(join, side)
          && hasWorkToSave(join.getInput(side))
          && !isFilteredAlready(join, side)) {
        for (SemiJoinFilter semiJoin : KeySources.semiJoins(join, side)) {
          Crossing.below(semiJoin, surroundings)
              .ifPresent(crossing -> copies.add(new Copy(join, filtered, crossing)));
        }
      }
    }
    copies.removeIf(copy -> !copy.leadsBelowWork());
    // The best candidate is the one that gets furthest through the tests.
    return copies.stream()
        .min(
            Comparator.comparingInt(
                copy -> !correct(copy).holds() ? 2 : pays(copy, statistics(call)).holds() ? 0 : 1));
  }

  private static boolean dropsUnmatchedRows(Join join, int side) {
    return !Joins.pads(join.getJoinType(), 1 - side);
  }

  private static boolean hasWorkToSave(RelNode input) {
    return Plans.nodes(input).stream().anyMatch(KeySources::isWork);
  }

  /** Scans are what stays the same while rules reshape both the copy and its original. */
  private static boolean isFilteredAlready(Join join, int side) {
    Set<RelNode> scans =
        Plans.nodes(join.getInput(1 - side)).stream()
            .filter(TableScan.class::isInstance)
            .collect(Collectors.toSet());
    return Plans.nodes(join.getInput(side)).stream()
        .filter(SemiJoinFilter::isSemiOrAntiJoin)
        .anyMatch(semiJoin -> Plans.nodes(semiJoin.getInput(1)).stream().anyMatch(scans::contains));
  }

  @Override
  protected Verdict correct(Copy copy) {
    return copy.crossing
        .correct()
        .and(
            () -> Hazards.isRepeatable(copy.crossing.semiJoin.right),
            "the filtering input could give other rows a second time")
        .and(
            () -> Hazards.isDeterministic(copy.join.getCondition()),
            "the join is not deterministic");
  }

  @Override
  protected Verdict pays(Copy copy, Statistics statistics) {
    Crossing crossing = copy.crossing;
    return crossing
        .semiJoin
        .isCheap(statistics)
        .and(crossing::pays)
        .and(
            () ->
                crossing.surroundings.costs.saves(
                    copy.join,
                    Subplans.withInput(copy.join, copy.side, crossing.finished()),
                    "the filtering input costs too much to repeat"));
  }

  @Override
  protected RelNode rewrite(Copy copy, RelBuilder builder) {
    return Subplans.withInput(copy.join, copy.side, copy.crossing.rewritten());
  }

  /** A semi join to put inside one input of a join. */
  static final class Copy {
    final Join join;
    final int side;
    final Crossing crossing;

    Copy(Join join, int side, Crossing crossing) {
      this.join = join;
      this.side = side;
      this.crossing = crossing;
    }

    /** Among joins alone, choosing the order is Hive's job. */
    boolean leadsBelowWork() {
      Optional<Crossing> next = Optional.of(crossing);
      while (next.isPresent() && next.get() instanceof JoinCrossing) {
        next =
            next.filter(step -> step.correct().holds())
                .flatMap(step -> ((JoinCrossing) step).next());
      }
      return next.isPresent() && (next.get().equals(crossing) || next.get().correct().holds());
    }
  }
}
