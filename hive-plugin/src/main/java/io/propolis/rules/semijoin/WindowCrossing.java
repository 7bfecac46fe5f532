package io.propolis.rules.semijoin;

import io.propolis.api.Verdict;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** The conditions of {@link PushSemiJoinBelowWindow}. */
final class WindowCrossing extends Crossing {
  private final Project window;

  WindowCrossing(Descent descent, Surroundings surroundings) {
    super(descent, surroundings);
    window = (Project) semiJoin.left;
  }

  @Override
  Verdict keepsRows() {
    List<RexNode> keys =
        semiJoin.columns().asList().stream()
            .map(window.getProjects()::get)
            .collect(Collectors.toList());
    return Verdict.require(
            Subplans.partitionsBy(window, keys), "a key does not partition every window")
        .and(() -> Descent.canPass(semiJoin))
        .and(() -> Expressions.isMovable(landed().condition), "a key could fail on other rows")
        .and(() -> hasExactKeys(semiJoin));
  }

  @Override
  RelNode crossed(Function<SemiJoinFilter, RelNode> land) {
    return Subplans.withInput(window, 0, land.apply(landed()));
  }

  private SemiJoinFilter landed() {
    return semiJoin.on(window.getInput(), window.getProjects()::get);
  }
}
