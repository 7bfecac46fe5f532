package io.propolis.rules.join;

import io.propolis.api.plan.Nulls;
import io.propolis.rules.common.JoinPlan;
import io.propolis.rules.common.RequiredColumns;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** A join that only asks, for each row of one input, whether the other input has a partner. */
final class Existence {
  final Join join;

  /** The join as a semi or anti join, so with the input whose rows are kept on the left. */
  final JoinPlan plan;

  /** The input of the original join whose rows are kept. */
  final int side;

  final RequiredColumns required;

  private Existence(Join join, JoinPlan plan, int side, RequiredColumns required) {
    this.join = join;
    this.plan = plan;
    this.side = side;
    this.required = required;
  }

  /**
   * Recognises a semi or anti join, or an inner join of which only one side is needed and whose
   * duplicates do not matter.
   */
  static Optional<Existence> of(Join join, RequiredColumns required) {
    JoinPlan plan = JoinPlan.of(join);
    if (!plan.type.projectsRight()) {
      return Optional.of(new Existence(join, plan, 0, required));
    }
    if (plan.type == JoinRelType.INNER && required.ignoresDuplicates) {
      for (int side = 0; side < 2; side++) {
        if (required.isMetBy(join, side)) {
          JoinPlan semi = (side == 0 ? plan : plan.swapped()).as(JoinRelType.SEMI);
          return Optional.of(new Existence(join, semi, side, required));
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Recognises an outer join of which a filter keeps only the padded rows, since it asks for NULL
   * in a column that no partner has NULL in. Hive translates NOT EXISTS into this.
   */
  static Optional<Existence> below(Filter filter, Join join, RequiredColumns required) {
    if (join.getJoinType() != JoinRelType.LEFT && join.getJoinType() != JoinRelType.RIGHT) {
      return Optional.empty();
    }
    int side = join.getJoinType() == JoinRelType.LEFT ? 0 : 1;
    JoinPlan plan = JoinPlan.of(join);
    ImmutableBitSet filled =
        Nulls.notNullColumns(plan.input(1 - side))
            .shift(plan.offset(1 - side))
            .union(Nulls.requiredBy(join.getCondition()).intersect(plan.range(1 - side)));
    boolean keepsOnlyPadded =
        RelOptUtil.conjunctions(filter.getCondition()).stream()
            .filter(conjunct -> conjunct.isA(SqlKind.IS_NULL))
            .anyMatch(test -> Nulls.isNotNull(((RexCall) test).getOperands().get(0), filled));
    JoinPlan anti = (side == 0 ? plan : plan.swapped()).as(JoinRelType.ANTI);
    return Optional.of(new Existence(join, anti, side, required)).filter(it -> keepsOnlyPadded);
  }
}
