package io.propolis.rules.repair.subquery;

import io.propolis.api.plan.AggregateCalls;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.Collections;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.translator.SqlFunctionConverter;
import org.apache.hive.com.google.common.collect.ImmutableList;

/**
 * Takes a column through an aggregate, if it is the same in all rows of a group. Unlike a grouping
 * key, a function may be of any type, and is dropped with its column if nothing reads it.
 */
final class Carriers {
  private Carriers() {}

  /** Returns the function. MAX cannot compare maps. */
  static AggregateCall of(RelNode rows, int column) {
    RelDataType type = Subplans.typeOf(rows, column);
    if (!Expressions.isNested(type)) {
      return AggregateCalls.of("max", rows, column);
    }
    RelDataTypeFactory types = rows.getCluster().getTypeFactory();
    RelDataType set = types.createTypeWithNullability(types.createArrayType(type, -1), true);
    return AggregateCalls.create(
        SqlFunctionConverter.getCalciteAggFn("collect_set", false, ImmutableList.of(type), set),
        false,
        Collections.singletonList(column),
        set);
  }

  /** Returns the column's value, given the function's result. */
  static RexNode value(RelNode rows, int column, RexNode result) {
    Calls calls = new Calls(rows);
    return Expressions.isNested(Subplans.typeOf(rows, column))
        ? calls.call("index", result, calls.literal(0))
        : result;
  }
}
