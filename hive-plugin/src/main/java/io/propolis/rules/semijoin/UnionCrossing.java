package io.propolis.rules.semijoin;

import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.rules.common.Projections;
import io.propolis.rules.common.Subplans;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** The conditions of {@link PushSemiJoinBelowUnion}. */
final class UnionCrossing extends Crossing {
  /** The right input may be computed once a branch, so it must be small beside what it filters. */
  private static final double MOST_SCANNED_FRACTION = 0.1;

  /** A join in every branch about doubles the time that Hive takes to compile the branches. */
  private static final int MOST_BRANCHES = 16;

  UnionCrossing(Descent descent, Surroundings surroundings) {
    super(descent, surroundings);
  }

  @Override
  Verdict keepsRows() {
    return Verdict.require(
        Subplans.isRepeatable(probe.right), "the right input could give other rows a second time");
  }

  @Override
  Verdict savesWork(Statistics statistics) {
    return probe
        .isCheap(statistics)
        .and(() -> probe.left.getInputs().size() <= MOST_BRANCHES, "there are too many branches")
        .and(
            () ->
                statistics
                    .scannedRows(probe.right)
                    .per(statistics.scannedRows(probe.left))
                    .atMost(MOST_SCANNED_FRACTION, "the right input costs too much to repeat"))
        .and(() -> branches().anyMatch(this::goesOn), "no branch has work to save");
  }

  @Override
  RelNode crossed() {
    // Hive wants a projection at the top of each branch, and adds one only once to a shared
    // operator.
    return probe.left.copy(
        probe.left.getTraitSet(),
        branches().map(Probe::build).map(Projections::identity).collect(Collectors.toList()));
  }

  private Stream<Probe> branches() {
    return probe.left.getInputs().stream()
        .map(branch -> probe.renumbered(branch, column -> column));
  }
}
