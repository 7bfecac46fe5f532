package io.propolis.rules.common;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveProject;

/** Builds the projections that {@code RelBuilder} would drop or merge. */
public final class Projections {
  private Projections() {}

  /**
   * Wraps a plan in a projection of all its columns, which becomes a subquery with an alias of its
   * own.
   */
  public static RelNode identity(RelNode input) {
    List<RexNode> columns =
        new ArrayList<>(input.getCluster().getRexBuilder().identityProjects(input.getRowType()));
    return HiveProject.create(
        input.getCluster(), input, columns, input.getRowType(), Collections.emptyList());
  }
}
