package io.propolis.rules.repair.window;

import io.propolis.api.Phase;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveSemiJoinProjectTransposeRule;

/**
 * Keeps a semi join above a window function. Before it orders joins, Hive moves a semi join below
 * any projection that stands on a join, so the window no longer sees the rows that it drops. That
 * is right only if it drops whole partitions.
 */
public final class RepairSemiJoinOverWindow extends RepairGuard {
  /** Creates the guard. */
  public RepairSemiJoinOverWindow() {
    super(
        Phase.JOIN_ORDER,
        rule -> rule instanceof HiveSemiJoinProjectTransposeRule,
        "Refuses to move a semi join below a window whose rows it would change");
  }

  @Override
  public boolean admits(RelOptRuleCall call) {
    Join join = call.rel(0);
    Project project = call.rel(1);
    List<RexNode> keys =
        Expressions.columns(join.getCondition()).asList().stream()
            .filter(column -> column < Subplans.width(project))
            .map(project.getProjects()::get)
            .collect(Collectors.toList());
    return Subplans.partitionsBy(project, keys);
  }
}
