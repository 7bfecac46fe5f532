package io.propolis.rules.repair.filter;

import io.propolis.api.Plans;
import io.propolis.api.Portable;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Keeps the first half of {@code v IS NOT NULL AND v > 1}, which is also what the planner makes of
 * {@code coalesce(v, 0) > 1}.
 *
 * <p>When Hive compiles for Tez, it drops a column's IS NOT NULL from any AND that also compares
 * the column. For a NULL the AND is then NULL instead of false, which is harmless only in a
 * condition; and with {@code <=>} it may be true. The repair writes {@code (v IS NOT NULL) = TRUE},
 * which Hive does not recognise, as it would {@code NOT (v IS NULL)}.
 */
public final class RepairDroppedNotNull extends RepairRule<RelNode> {
  /** Creates the rule. */
  public RepairDroppedNotNull() {
    super(
        RelNode.class,
        RepairDroppedNotNull::isEndangered,
        "Keeps an IS NOT NULL beside a comparison of the same column, where it matters");
  }

  private static boolean isEndangered(RelNode rel) {
    RexShuttle respeller = respeller(rel);
    return Plans.expressions(rel).stream().anyMatch(part -> !part.accept(respeller).equals(part));
  }

  private static RexShuttle respeller(RelNode rel) {
    return new Respeller(
        rel.getCluster().getRexBuilder(), rel instanceof Filter || rel instanceof Join);
  }

  @Override
  protected RelNode rewrite(RelNode rel, RelBuilder builder) {
    return rel.accept(respeller(rel));
  }

  private static final class Respeller extends RexShuttle {
    private final RexBuilder rexBuilder;
    private final boolean nullIsFalse;

    Respeller(RexBuilder rexBuilder, boolean nullIsFalse) {
      this.rexBuilder = rexBuilder;
      this.nullIsFalse = nullIsFalse;
    }

    @Override
    public RexNode visitCall(RexCall call) {
      if (Portable.isSearch(call) && !nullIsFalse) {
        RexNode spelled = Portable.expandSearch(rexBuilder, call);
        RexNode kept = spelled.accept(this);
        return kept.equals(spelled)
            ? call
            : ((RexCall) kept).clone(call.getType(), ((RexCall) kept).getOperands());
      }
      boolean isAnd = call.isA(SqlKind.AND);
      List<RexNode> operands = isAnd ? RexUtil.flattenAnd(call.getOperands()) : call.getOperands();
      List<RexNode> kept = new ArrayList<>();
      for (RexNode operand : operands) {
        kept.add(
            isAnd && isWronglyDropped(operand, operands)
                ? rexBuilder.makeCall(
                    SqlStdOperatorTable.EQUALS, operand, rexBuilder.makeLiteral(true))
                : operand.accept(
                    new Respeller(
                        rexBuilder, Nulls.countsAsFalse(call, kept.size(), nullIsFalse))));
      }
      return kept.equals(operands) ? call : call.clone(call.getType(), kept);
    }

    private boolean isWronglyDropped(RexNode test, List<RexNode> conjuncts) {
      return test.isA(SqlKind.IS_NOT_NULL)
          && first(test) instanceof RexInputRef
          && conjuncts.stream().anyMatch(other -> misleads(other) && compares(other, first(test)));
    }

    private boolean misleads(RexNode conjunct) {
      return conjunct.isA(SqlKind.IS_NOT_DISTINCT_FROM)
          || (!nullIsFalse
              && (Portable.isSearch(conjunct)
                  || (conjunct.isA(Expressions.COMPARISONS) && !conjunct.isA(SqlKind.NOT_EQUALS))));
    }

    private static boolean compares(RexNode comparison, RexNode column) {
      return ((RexCall) comparison)
          .getOperands().stream().map(RexUtil::removeCast).anyMatch(column::equals);
    }

    private static RexNode first(RexNode call) {
      return ((RexCall) call).getOperands().get(0);
    }
  }
}
