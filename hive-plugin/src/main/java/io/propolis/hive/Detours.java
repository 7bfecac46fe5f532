package io.propolis.hive;

import io.propolis.engine.Pipeline;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;

/**
 * Leads Hive's phases around faults of theirs that changed plans reach. For a plan that Propolis
 * has not changed, it does nothing. {@link DetourAdvice} holds those that need advice of their own.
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

  RelNode beforePostJoin(RelNode plan) {
    skipsJoinBack = pipeline.hasChanged() && JoinBack.isConfusedBy(plan);
    return ifChanged(plan, LeftoverSearch::expand);
  }

  RelNode beforeTranslation(RelNode plan) {
    return ifChanged(
        plan, rel -> LateralViewNames.restore(UnspelledTypes.respell(LeftoverSearch.expand(rel))));
  }

  private RelNode ifChanged(RelNode plan, UnaryOperator<RelNode> edit) {
    return pipeline.hasChanged() ? BottomUp.edit(plan, edit) : plan;
  }
}
