package io.propolis.engine;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/** Orders Hive's {@code ppd} rules for their run after a pass. */
final class PushDownProgram {
  private static final int DEEP_STACK = 16;
  private static final Pattern MOVES_FILTERS =
      Pattern.compile(
          "FilterProjectTranspose|FilterJoin|FilterIntoJoin|JoinConditionPush|JoinAddNotNull");

  private PushDownProgram() {}

  /**
   * The planner tries every rule on every operator again after each firing. So a filter first goes
   * through a deep stack of projections by the few rules that move it.
   */
  static HepProgram of(List<RelOptRule> rules, RelNode plan) {
    HepProgramBuilder program = HepProgram.builder().addMatchOrder(HepMatchOrder.BOTTOM_UP);
    if (Plans.nodes(plan).stream().anyMatch(PushDownProgram::topsDeepStack)) {
      List<RelOptRule> moving = new ArrayList<>(rules);
      moving.removeIf(rule -> !MOVES_FILTERS.matcher(rule.toString()).find());
      program.addRuleCollection(moving);
    }
    return program.addRuleCollection(rules).build();
  }

  private static boolean topsDeepStack(RelNode top) {
    int depth = 0;
    for (RelNode rel = top;
        rel instanceof Project && depth < DEEP_STACK;
        rel = Plans.input(rel, 0)) {
      depth++;
    }
    return depth == DEEP_STACK;
  }
}
