package io.propolis.api.plan;

import io.propolis.api.Portable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutor;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSimplify;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** Evaluates what can be evaluated while planning, with Hive's own functions. */
public final class Constants {
  private Constants() {}

  /** Replaces each deterministic call whose arguments are literals by its value. */
  public static RexNode fold(RelNode anyOperator, RexNode expression) {
    RexBuilder rexBuilder = anyOperator.getCluster().getRexBuilder();
    return expression.accept(
        new RexShuttle() {
          /** Hive's executor forgets that a NULL is a struct. */
          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            return RexUtil.isNullLiteral(access.getReferenceExpr().accept(this), true)
                ? new Calls(anyOperator).nullOf(access.getType())
                : super.visitFieldAccess(access);
          }

          @Override
          public RexNode visitCall(RexCall original) {
            RexNode call = super.visitCall(original);
            // It also forgets that a NULL is an array or a map.
            if (Expressions.isCall(call, "index")
                && RexUtil.isNullLiteral(((RexCall) call).getOperands().get(0), true)) {
              return new Calls(anyOperator).nullOf(call.getType());
            }
            if (!Expressions.columns(call).isEmpty()
                || call.getType().isStruct()
                || !Expressions.isMovable(call)) {
              return call;
            }
            List<RexNode> value = new ArrayList<>();
            executor(anyOperator)
                .reduce(
                    rexBuilder,
                    Collections.singletonList(Portable.expandSearch(rexBuilder, call)),
                    value);
            return value.get(0).isA(SqlKind.LITERAL) ? value.get(0) : call;
          }
        });
  }

  /** Simplifies an expression as Hive's {@code ppd} phase would. NULL stays apart from FALSE. */
  public static RexNode simplify(RelNode anyOperator, RexNode expression) {
    return new RexSimplify(
            anyOperator.getCluster().getRexBuilder(),
            RelOptPredicateList.EMPTY,
            executor(anyOperator))
        .simplify(expression);
  }

  private static RexExecutor executor(RelNode anyOperator) {
    return Objects.requireNonNull(anyOperator.getCluster().getPlanner().getExecutor());
  }

  /**
   * Takes an expression over an aggregate's output to a group in which no function saw a value:
   * counts are zero, and the other standard functions NULL. Keys and further functions stay.
   */
  public static RexNode inEmptyGroup(Aggregate aggregate, RexNode expression) {
    Calls calls = new Calls(aggregate);
    return fold(
        aggregate,
        Expressions.substitute(
            expression,
            column -> {
              int index = column.getIndex() - aggregate.getGroupCount();
              if (index < 0
                  || !AggregateCalls.isStandard(
                      aggregate.getAggCallList().get(index).getAggregation())) {
                return column;
              }
              return AggregateCalls.nameOf(aggregate.getAggCallList().get(index)).equals("count")
                  ? calls.bigint(0)
                  : calls.nullOf(column.getType());
            }));
  }
}
