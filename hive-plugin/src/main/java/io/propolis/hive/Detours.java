package io.propolis.hive;

import io.propolis.engine.Pipeline;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/**
 * Leads Hive's phases around faults of theirs that changed plans reach. For a plan that no pass has
 * changed, it does nothing.
 */
final class Detours {
  private final Pipeline pipeline;
  private boolean skipsJoinBack;

  Detours(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  boolean skips(RelOptRule rule) {
    return skipsJoinBack && JoinBack.isTheRule(rule);
  }

  /** Calcite has none for a table function, for one, and Hive throws on a missing estimate. */
  boolean needsEveryEstimate() {
    return pipeline.hasChanged();
  }

  RelNode beforePostJoin(RelNode plan) {
    skipsJoinBack = pipeline.hasChanged() && JoinBack.isConfusedBy(plan);
    return withoutLeftovers(plan);
  }

  RelNode withoutLeftovers(RelNode plan) {
    return pipeline.hasChanged() ? LeftoverSearch.expandIn(plan) : plan;
  }
}
