package io.propolis.rules.common;

import io.propolis.api.Plans;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.LateralViews;
import io.propolis.api.plan.Projections;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.type.HiveFunctionHelper;

/**
 * Builds Hive's operators one for one. {@code RelBuilder} would merge projections, and so copy the
 * expressions below them, and would reshape conditions that Hive has finished with.
 */
public final class Operators {
  private Operators() {}

  public static RexNode column(RelNode rel, int index) {
    return RexInputRef.of(index, rel.getRowType());
  }

  public static RexNode lastColumn(RelNode rel) {
    return column(rel, Subplans.width(rel) - 1);
  }

  /** Returns references to the columns from one position up to, but without, another. */
  public static List<RexNode> columns(RelNode rel, int from, int to) {
    return new ArrayList<>(Calls.columnsOf(rel).subList(from, to));
  }

  /** Returns the scan of a plan that only filters and projects a table. */
  public static Optional<HiveTableScan> scanBelow(RelNode plan) {
    RelNode rel = Plans.unwrap(plan);
    return Subplans.isRowWise(rel)
        ? scanBelow(rel.getInput(0))
        : Optional.of(rel).filter(HiveTableScan.class::isInstance).map(HiveTableScan.class::cast);
  }

  public static RelNode distinct(RelNode input) {
    return AggregateCalls.group(
        input, ImmutableBitSet.range(Subplans.width(input)), Collections.emptyList());
  }

  /**
   * Adds the columns of {@code explode} or {@code posexplode} over an array, as LATERAL VIEW does.
   *
   * <p>Up to 4.1, Hive drops a filter that reads both an exploded column and another column of this
   * operator (HIVE-29084). No such filter may be put above it, nor into a join above it.
   */
  public static RelNode explode(RelNode input, String function, RexNode array) {
    RelNode source = Projections.appending(input, array);
    try {
      return LateralViews.of(
          source,
          new HiveFunctionHelper(input.getCluster().getRexBuilder())
              .getUDTFFunction(function, Collections.singletonList(lastColumn(source))));
    } catch (SemanticException e) {
      throw new IllegalArgumentException("Hive refuses " + function + "(" + array + ")", e);
    }
  }
}
