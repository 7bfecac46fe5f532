package io.propolis.rules.repair.join;

import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps {@code LEFT JOIN ... WHERE b.v IS NULL} a left join unless the test picks exactly the rows
 * without a partner.
 *
 * <p>Hive takes any {@code IS NULL} on the right side for that, and so loses the rows whose partner
 * has a NULL there. The conversion is right if
 *
 * <ul>
 *   <li>every test that it drops holds for a padded row,
 *   <li>one of them fails for every matched row: the value is compared in the join's condition, or
 *       is never NULL in the right input, and
 *   <li>nothing that it keeps reads the right side. Hive overlooks an expression that reads both
 *       sides, and then fails to compile.
 * </ul>
 */
public final class RepairAntiJoinNullTest extends AntiJoinGuard {
  @Override
  public String ticket() {
    return "HIVE-29176";
  }

  @Override
  public String fixedIn() {
    return "4.2";
  }

  @Override
  public String summary() {
    return "Refuses an anti join for IS NULL on a value that a matched row can lack";
  }

  @Override
  public boolean isRight(RelOptRuleCall call, RelNode proposal) {
    Filter filter = call.rel(1);
    Join join = call.rel(2);
    ImmutableBitSet right =
        ImmutableBitSet.range(Subplans.width(join.getLeft()), Subplans.width(join));
    List<RexNode> kept = new ArrayList<>();
    if (proposal.getInput(0) instanceof Filter) {
      kept.addAll(RelOptUtil.conjunctions(((Filter) proposal.getInput(0)).getCondition()));
    }
    List<RexNode> dropped = RelOptUtil.conjunctions(filter.getCondition());
    dropped.removeAll(kept);
    kept.addAll(Plans.expressions(proposal));
    return !Expressions.columns(kept).intersects(right)
        && dropped.stream().allMatch(test -> holdsWhenPadded(test, right))
        && dropped.stream().anyMatch(test -> hasValueWhenMatched(operand(test), join));
  }

  private static boolean holdsWhenPadded(RexNode test, ImmutableBitSet right) {
    return test.isA(SqlKind.IS_NULL) && Nulls.isNull(operand(test), right);
  }

  private static boolean hasValueWhenMatched(RexNode value, Join join) {
    ImmutableBitSet notNull =
        Nulls.notNullColumns(join.getRight())
            .shift(Subplans.width(join.getLeft()))
            .union(Nulls.requiredBy(join.getCondition()));
    return Nulls.isNotNull(value, notNull)
        || RelOptUtil.conjunctions(join.getCondition()).stream()
            .filter(conjunct -> conjunct.isA(SqlKind.EQUALS))
            .anyMatch(equality -> ((RexCall) equality).getOperands().contains(value));
  }

  private static RexNode operand(RexNode test) {
    return ((RexCall) test).getOperands().get(0);
  }
}
