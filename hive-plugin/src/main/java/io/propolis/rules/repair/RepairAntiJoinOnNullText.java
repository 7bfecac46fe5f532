package io.propolis.rules.repair;

import io.propolis.api.HiveRule;
import io.propolis.api.Patterns;
import io.propolis.api.Repair;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the rows of an anti join whose only key is text and NULL: {@code NOT EXISTS (... WHERE b.s
 * = a.s)}.
 *
 * <p>Such a row matches nothing and must be returned. Hive's vectorized map join for a single
 * string key drops it; the one for several keys does not. So the join gets a second key, {@code
 * (a.s IS NULL) = (b.s IS NULL)}, which holds for every pair that matched before. Whether a join
 * becomes a map join is decided later, so every anti join of this form is changed.
 */
public final class RepairAntiJoinOnNullText extends HiveRule<Join> implements Repair {
  /** Creates the rule. */
  public RepairAntiJoinOnNullText() {
    super(
        Patterns.any(Join.class, RepairAntiJoinOnNullText::isEndangered),
        "Keeps rows with a NULL string key in an anti join that runs as a vectorized map join");
  }

  private static boolean isEndangered(Join join) {
    if (join.getJoinType() != JoinRelType.ANTI) {
      return false;
    }
    List<List<RexNode>> keys = keys(join);
    return keys.size() == 1
        && SqlTypeUtil.inCharOrBinaryFamilies(keys.get(0).get(0).getType())
        && !Nulls.isNotNull(keys.get(0).get(0), Nulls.notNullColumns(join.getLeft()));
  }

  /** Returns the operands of each equality between the sides, the left one first. */
  private static List<List<RexNode>> keys(Join join) {
    ImmutableBitSet left = ImmutableBitSet.range(Subplans.width(join.getLeft()));
    List<List<RexNode>> keys = new ArrayList<>();
    for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
      if (conjunct.isA(SqlKind.EQUALS)) {
        List<RexNode> pair = new ArrayList<>(((RexCall) conjunct).getOperands());
        pair.sort(Comparator.comparingInt(operand -> Expressions.columns(operand).length()));
        ImmutableBitSet first = Expressions.columns(pair.get(0));
        if (!first.isEmpty()
            && left.contains(first)
            && !left.intersects(Expressions.columns(pair.get(1)))) {
          keys.add(pair);
        }
      }
    }
    return keys;
  }

  @Override
  protected Optional<Join> match(RelOptRuleCall call) {
    return Optional.of(call.rel(0));
  }

  @Override
  protected Verdict correct(Join join) {
    return Verdict.yes();
  }

  @Override
  protected RelNode rewrite(Join join, RelBuilder builder) {
    Calls calls = new Calls(join);
    List<RexNode> key = keys(join).get(0);
    RexNode second = calls.equal(calls.isNull(key.get(0)), calls.isNull(key.get(1)));
    return join.copy(
        join.getTraitSet(),
        calls.and(join.getCondition(), second),
        join.getLeft(),
        join.getRight(),
        JoinRelType.ANTI,
        join.isSemiJoinDone());
  }
}
