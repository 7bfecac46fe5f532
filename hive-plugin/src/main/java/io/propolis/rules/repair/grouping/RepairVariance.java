package io.propolis.rules.repair.grouping;

import io.propolis.api.Phase;
import io.propolis.api.Plans;
import io.propolis.api.RepairGuard;
import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Projections;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.hadoop.hive.ql.optimizer.calcite.functions.HiveSqlVarianceAggFunction;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveAggregateReduceFunctionsRule;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.SqlFunctionConverter;

/**
 * Has a variance or a standard deviation computed by Hive's own function, as it is without CBO.
 *
 * <p>CBO writes it as {@code sum(x * x) - sum(x) * sum(x) / count(x)}. For values that are large
 * beside their spread, such as times, the two terms agree in all the digits that a DOUBLE has. The
 * function sums the squared distances from the mean instead, in both of Hive's modes.
 *
 * <p>The call keeps its name, and becomes one of a function that Calcite does not know. Hive's rule
 * then passes over it, and still takes the averages beside it apart.
 */
public final class RepairVariance extends RepairGuard {
  /** Creates the guard. */
  public RepairVariance() {
    super(
        Phase.PPD,
        HiveAggregateReduceFunctionsRule.class::isInstance,
        "Keeps the digits of a variance or standard deviation of large values");
  }

  @Override
  public String ticket() {
    return "HIVE-25351";
  }

  @Override
  public boolean isRight(RelOptRuleCall call, RelNode proposal) {
    Aggregate aggregate = call.rel(0);
    return aggregate.getAggCallList().stream().noneMatch(RepairVariance::isVariance);
  }

  private static boolean isVariance(AggregateCall call) {
    return call.getAggregation() instanceof HiveSqlVarianceAggFunction;
  }

  @Override
  public Optional<RelNode> replacement(RelOptRuleCall call, RelNode proposal) {
    Aggregate aggregate = call.rel(0);
    RelNode input = Plans.input(aggregate, 0);
    Calls calls = new Calls(input);
    List<RexNode> values = Calls.columnsOf(input);
    List<AggregateCall> functions = new ArrayList<>(aggregate.getAggCallList());
    functions.replaceAll(it -> isVariance(it) ? opaque(it, asDouble(it, values, calls)) : it);
    RelNode rows =
        values.size() == input.getRowType().getFieldCount() ? input : Projections.of(input, values);
    return Optional.of(
        Calls.conform(
            AggregateCalls.group(
                rows, aggregate.getGroupSet(), aggregate.getGroupSets(), functions),
            aggregate.getRowType()));
  }

  /**
   * Returns the column of the argument as a DOUBLE, which it appends if need be. Hive's plan casts
   * it too, and for that type all operators agree and are vectorized.
   */
  private static int asDouble(AggregateCall variance, List<RexNode> values, Calls calls) {
    RexNode argument = values.get(variance.getArgList().get(0));
    RexNode value =
        argument.getType().getSqlTypeName() == SqlTypeName.DOUBLE
            ? argument
            : calls.cast(argument, calls.type(SqlTypeName.DOUBLE));
    if (!values.contains(value)) {
      values.add(value);
    }
    return values.indexOf(value);
  }

  private static AggregateCall opaque(AggregateCall variance, int argument) {
    SqlAggFunction known = variance.getAggregation();
    SqlAggFunction function =
        new SqlFunctionConverter.CalciteUDAF(
            variance.isDistinct(),
            known.getName(),
            known.getReturnTypeInference(),
            known.getOperandTypeInference(),
            known.getOperandTypeChecker());
    return AggregateCalls.create(
        function, variance.isDistinct(), Collections.singletonList(argument), variance.getType());
  }
}
