package io.propolis.rules.semijoin;

import io.propolis.api.Statistics;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** The conditions of {@link PushSemiJoinBelowWindow}. */
final class WindowCrossing extends Crossing {
  /** A window shuffles, sorts and buffers every row, so even a modest cut pays for a look-up. */
  private static final double MOST_KEPT = 0.75;

  /** If the probe needs a shuffle of its own, it needs that on either side of the window. */
  private static final double MOST_KEPT_IF_SHUFFLED = 0.25;

  private final Project window;

  WindowCrossing(Descent descent, Surroundings surroundings) {
    super(descent, surroundings);
    window = (Project) probe.left;
  }

  @Override
  Verdict keepsRows() {
    List<RexNode> keys =
        probe.columns().asList().stream()
            .map(window.getProjects()::get)
            .collect(Collectors.toList());
    return Verdict.require(
            Subplans.partitionsBy(window, keys), "a key does not partition every window")
        .and(() -> Descent.canPass(probe))
        .and(() -> Expressions.isMovable(landed().condition), "a key could fail on other rows")
        .and(() -> hasExactKeys(probe));
  }

  @Override
  Verdict savesWork(Statistics statistics) {
    SemiJoinFilter landed = landed();
    return landed
        .kept(statistics)
        .atMost(
            landed.isCheap(statistics).holds() ? MOST_KEPT : MOST_KEPT_IF_SHUFFLED,
            "the join filters too little");
  }

  @Override
  RelNode crossed() {
    return Subplans.withInput(window, 0, landed().build());
  }

  private SemiJoinFilter landed() {
    return probe.on(window.getInput(), window.getProjects()::get);
  }
}
