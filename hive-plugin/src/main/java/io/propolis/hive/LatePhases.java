package io.propolis.hive;

import io.propolis.engine.Pipeline;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/**
 * Steers Hive's last phases past faults of theirs that changed plans reach. On a plan that no pass
 * has changed, it does nothing.
 */
final class LatePhases {
  private final Pipeline pipeline;
  private boolean skipsJoinBack;

  LatePhases(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Calcite has no count for a table function, and Hive's estimates throw without one. */
  boolean guessesDistinctRows() {
    return pipeline.hasChanged();
  }

  RelNode beforePostJoin(RelNode plan) {
    skipsJoinBack = pipeline.hasChanged() && JoinBack.isConfusedBy(plan);
    return withoutLeftovers(plan);
  }

  boolean skips(RelOptRule rule) {
    return skipsJoinBack && JoinBack.isTheRule(rule);
  }

  RelNode withoutLeftovers(RelNode plan) {
    return pipeline.hasChanged() ? LeftoverSearch.expandIn(plan) : plan;
  }
}
