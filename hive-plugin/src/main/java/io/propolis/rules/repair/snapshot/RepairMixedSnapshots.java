package io.propolis.rules.repair.snapshot;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.plan.Snapshots;
import io.propolis.engine.StandIn;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.WovenRepair;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveJoinConstraintsRule;

/**
 * Keeps one snapshot of a table from being taken for another. Hive knows a table by its name alone,
 * so it merges scans of two snapshots, and answers an old one from a view of the current rows.
 *
 * <p>It does so in four places, each with advice of its own: {@link SnapshotNames}, {@link
 * SnapshotCaches}, {@link SharedSnapshots} and {@link MapReduceSnapshots}. What is left is the
 * foreign key: a row of an old snapshot may refer to a row that is gone, so its join must stay.
 */
public final class RepairMixedSnapshots extends WovenRepair {
  private static final String SHARED_WORK = "optimizer.SharedWorkOptimizer";

  public RepairMixedSnapshots() {
    super(
        "Keeps apart the versions, branches and tags of one table",
        JoinPoint.ql("parse.CalcitePlanner", "logicalPlan", SnapshotNames.Planning.class),
        JoinPoint.ql(
            "optimizer.calcite.RelOptHiveTable",
            "getQualifiedName",
            SnapshotNames.QualifiedName.class),
        JoinPoint.ql(
            "optimizer.ppr.PartitionPruner",
            named("prune").and(takesArguments(5)),
            SnapshotCaches.Prune.class),
        JoinPoint.ql(SHARED_WORK, "areMergeable", SharedSnapshots.Comparison.class)
            .evenIfDisabled(),
        JoinPoint.ql(SHARED_WORK, "compareOperator", SharedSnapshots.Comparison.class)
            .evenIfDisabled(),
        JoinPoint.ql("exec.mr.MapRedTask", "execute", MapReduceSnapshots.Execute.class)
            .atRunTime());
  }

  @Override
  public List<Place> places() {
    return Collections.singletonList(Place.after(Phase.POST_JOIN));
  }

  @Override
  public RelNode edit(RelNode rel) {
    return Statement.current()
            .filter(it -> "mr".equalsIgnoreCase(it.conf().get("hive.execution.engine")))
            .isPresent()
        ? MapReduceSnapshots.keptApart(rel)
        : rel;
  }

  @Override
  public RelOptRule standIn(Phase phase, RelOptRule rule) {
    if (!(StandIn.unwrap(rule) instanceof HiveJoinConstraintsRule)) {
      return rule;
    }
    return new StandIn(rule) {
      @Override
      public void onMatch(RelOptRuleCall call) {
        for (RelNode proposal : proposals(call)) {
          if (!refersFromSnapshot(call.rel(0)) || !acts(RepairMixedSnapshots.class)) {
            call.transformTo(proposal);
          }
        }
      }
    };
  }

  private static boolean refersFromSnapshot(RelNode plan) {
    return Plans.nodes(plan).stream()
        .map(RelNode::getTable)
        .filter(RelOptHiveTable.class::isInstance)
        .map(RelOptHiveTable.class::cast)
        .filter(table -> !Snapshots.of(table.getHiveTableMD()).isEmpty())
        .anyMatch(RelOptHiveTable::hasReferentialConstraints);
  }
}
