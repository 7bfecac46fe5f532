package io.propolis.engine;

import io.propolis.api.Plans;
import io.propolis.api.spi.PlanningFailure;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;

/** Refuses the plans that Hive would reject later or, worse, misread without a word. */
final class PlanValidator {
  private PlanValidator() {}

  static void validate(RelNode before, RelNode after) {
    if (!RelOptUtil.areRowTypesEqual(before.getRowType(), after.getRowType(), false)) {
      throw new PlanningFailure("it changed the row type");
    }
    Set<Class<?>> familiar = new HashSet<>();
    Plans.nodes(before).forEach(rel -> familiar.add(rel.getClass()));
    for (RelNode rel : Plans.nodes(after)) {
      if (!isFromHive(rel) && !familiar.contains(rel.getClass())) {
        throw new PlanningFailure("it built a " + rel.getRelTypeName() + ", which is not Hive's");
      }
      if (rel instanceof Aggregate
          && ((Aggregate) rel).getAggCallList().stream().anyMatch(AggregateCall::hasFilter)) {
        throw new PlanningFailure("it built an aggregate with FILTER, which Hive ignores");
      }
      int width = rel.getInputs().stream().mapToInt(in -> in.getRowType().getFieldCount()).sum();
      if (RelOptUtil.InputFinder.bits(Plans.expressions(rel), null).length() > width) {
        throw new PlanningFailure(
            "it built a " + rel.getRelTypeName() + " that reads a missing column");
      }
    }
  }

  private static boolean isFromHive(RelNode rel) {
    return rel.getClass().getName().startsWith("org.apache.hadoop.hive.");
  }
}
