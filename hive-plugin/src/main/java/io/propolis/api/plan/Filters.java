package io.propolis.api.plan;

import io.propolis.api.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveFilter;

/** Builds filters just as they are given, where {@code RelBuilder} would simplify. */
public final class Filters {
  private Filters() {}

  /** Returns the rows that pass a condition; for TRUE, the input itself. */
  public static RelNode of(RelNode input, RexNode condition) {
    return condition.isAlwaysTrue()
        ? input
        : new HiveFilter(
            input.getCluster(),
            input.getTraitSet(),
            input,
            RexUtil.flatten(input.getCluster().getRexBuilder(), condition));
  }

  /** Returns the rows that pass some conjuncts, if there are any. */
  public static RelNode of(RelNode input, List<RexNode> conjuncts) {
    return of(input, new Calls(input).and(conjuncts));
  }

  /** Returns the conjuncts of a condition that the filters at the top of a plan do not have. */
  public static List<RexNode> missing(RelNode plan, RexNode condition) {
    List<RexNode> conjuncts = RelOptUtil.conjunctions(condition);
    for (RelNode rel = plan; rel instanceof Filter; rel = Plans.input(rel, 0)) {
      conjuncts.removeAll(RelOptUtil.conjunctions(((Filter) rel).getCondition()));
    }
    return conjuncts;
  }

  /** Returns the condition that some columns all have a value. */
  public static RexNode notNull(RelNode plan, ImmutableBitSet columns) {
    Calls calls = new Calls(plan);
    List<RexNode> tests = new ArrayList<>();
    columns.forEach(
        column -> tests.add(calls.isNotNull(RexInputRef.of(column, plan.getRowType()))));
    return calls.and(tests);
  }
}
