package io.propolis.rules.repair.partition;

import io.propolis.api.Hazards;
import io.propolis.api.Plans;
import io.propolis.api.RepairRule;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import java.util.Arrays;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.hive.ql.optimizer.calcite.RelOptHiveTable;
import org.apache.hadoop.hive.ql.optimizer.calcite.reloperators.HiveTableScan;

/**
 * Keeps the partition of NULLs under {@code (p = 3) IS NOT TRUE} and {@code IS NOT FALSE}. Both
 * hold for it, but Hive prunes it. It prunes rightly by the same test spelled out, {@code (p = 3)
 * IS NULL OR NOT (p = 3)}.
 *
 * <p>That form has its operand twice. A test around another one becomes {@code (x <=> TRUE) =
 * FALSE} instead, which is right too, but which the metastore cannot evaluate in its database.
 */
public final class RepairNullPartition extends RepairRule<Filter> {
  /** Creates the rule. */
  public RepairNullPartition() {
    super(
        Filter.class,
        filter -> Expressions.contains(filter.getCondition(), part -> prunes(part, filter)),
        "Keeps the partition of NULLs that IS NOT TRUE or IS NOT FALSE lets through");
  }

  private static boolean prunes(RexNode part, Filter filter) {
    RelNode scan = Plans.input(filter, 0);
    if (!(scan instanceof HiveTableScan)
        || !(part.isA(SqlKind.IS_NOT_TRUE) || part.isA(SqlKind.IS_NOT_FALSE))) {
      return false;
    }
    ImmutableBitSet read = Expressions.columns(part);
    return !read.isEmpty()
        && ((RelOptHiveTable) scan.getTable()).containsPartitionColumnsOnly(read)
        && Hazards.isDeterministic(part);
  }

  @Override
  protected RelNode rewrite(Filter filter, RelBuilder builder) {
    Calls calls = new Calls(filter);
    RexShuttle spellOut =
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            if (!prunes(call, filter)) {
              return super.visitCall(call);
            }
            RexNode operand = call.getOperands().get(0);
            RexNode tested = operand.accept(this);
            if (!tested.equals(operand)) {
              RexNode excluded = calls.bool(call.isA(SqlKind.IS_NOT_TRUE));
              return calls.equal(calls.nullSafeEqual(tested, excluded), calls.bool(false));
            }
            return call.isA(SqlKind.IS_NOT_TRUE)
                ? calls.isNotTrue(tested)
                : calls.or(Arrays.asList(calls.isNull(tested), tested));
          }
        };
    RexNode flat = RexUtil.flatten(builder.getRexBuilder(), filter.getCondition().accept(spellOut));
    return filter.copy(filter.getTraitSet(), filter.getInput(), flat);
  }
}
