package io.propolis.rules.repair;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RuleGuard;
import io.propolis.api.spi.Snapshots;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveJoinConstraintsRule;

/**
 * Keeps one snapshot of a table from being taken for another. Hive knows a table by its name alone,
 * so it merges scans of two snapshots, and answers an old one from a view of the current rows.
 *
 * <p>Most of that happens outside any rule, and is prevented by advice that this repair's name
 * switches: {@code SnapshotNames}, {@code SnapshotCaches}, {@code SharedSnapshots} and {@code
 * MapReduceSnapshots}. What is left for a guard is the foreign key: a row of an old snapshot may
 * refer to a row that is gone, so its join must stay.
 */
public final class RepairMixedSnapshots implements RuleGuard {
  @Override
  public String summary() {
    return "Keeps apart the versions, branches and tags of one table";
  }

  @Override
  public Phase phase() {
    return Phase.PPD;
  }

  @Override
  public boolean guards(RelOptRule rule) {
    return rule instanceof HiveJoinConstraintsRule;
  }

  @Override
  public boolean isRight(RelOptRuleCall call, RelNode proposal) {
    return Plans.nodes(call.rel(0)).stream()
        .map(RelNode::getTable)
        .filter(RelOptHiveTable.class::isInstance)
        .map(RelOptHiveTable.class::cast)
        .filter(table -> !Snapshots.of(table.getHiveTableMD()).isEmpty())
        .noneMatch(RelOptHiveTable::hasReferentialConstraints);
  }
}
