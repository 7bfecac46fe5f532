package io.propolis.rules.semijoin;

import io.propolis.api.Hazards;
import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Projections;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** The conditions of {@link PushSemiJoinBelowUnion}. */
final class UnionCrossing extends Crossing {
  /** A join in every branch about doubles the time that Hive takes to compile the branches. */
  private static final int MAX_BRANCHES = 16;

  UnionCrossing(Descent descent, Surroundings surroundings) {
    super(descent, surroundings);
  }

  @Override
  Verdict keepsRows() {
    return Verdict.require(
        Hazards.isRepeatable(semiJoin.right),
        "the right input could give other rows a second time");
  }

  @Override
  Verdict isPromising(Statistics statistics) {
    return semiJoin
        .isCheap(statistics)
        .and(() -> semiJoin.left.getInputs().size() <= MAX_BRANCHES, "there are too many branches")
        .and(() -> branches().anyMatch(this::goesOn), "no branch has work to save")
        .and(
            () ->
                surroundings.costs.saves(
                    semiJoin.build(),
                    crossed(this::settled),
                    "the right input costs too much to repeat"));
  }

  @Override
  RelNode crossed(Function<SemiJoinFilter, RelNode> land) {
    // Hive wants a projection at the top of each branch, and adds one only once to a shared
    // operator.
    return semiJoin.left.copy(
        semiJoin.left.getTraitSet(),
        branches().map(land).map(Projections::identity).collect(Collectors.toList()));
  }

  private Stream<SemiJoinFilter> branches() {
    return semiJoin.left.getInputs().stream()
        .map(branch -> semiJoin.renumbered(branch, column -> column));
  }
}
