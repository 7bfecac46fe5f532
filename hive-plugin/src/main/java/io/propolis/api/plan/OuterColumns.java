package io.propolis.api.plan;

import io.propolis.api.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * References to the outer row in places where Hive has none: in HAVING, in a subquery of FROM, or
 * across several subqueries. Hive cannot decorrelate them, so the repairs must.
 *
 * <p>The number of a variable holds its distance: how many subqueries lie between the one that it
 * occurs in and the row that it means. Hive's own numbers say nothing, and their distance is 0. The
 * number also holds the level of that row: how many subqueries it lies in. Hive's field trimmer
 * takes variables of one number for the same row.
 */
public final class OuterColumns {
  private static final int FIRST_NUMBER = 1_000_000;
  private static final int NUMBERS_A_LEVEL = 1000;

  private OuterColumns() {}

  /** Refers to a column of the rows that the operator around a subquery reads. */
  public static RexNode reference(RelNode rows, int column, int level, int distance) {
    RexBuilder rexBuilder = rows.getCluster().getRexBuilder();
    CorrelationId id = new CorrelationId(FIRST_NUMBER + level * NUMBERS_A_LEVEL + distance);
    return rexBuilder.makeFieldAccess(rexBuilder.makeCorrel(rows.getRowType(), id), column);
  }

  /** Returns whether an expression is the variable of such a reference. */
  public static boolean isVariable(RexNode part) {
    return part instanceof RexCorrelVariable
        && ((RexCorrelVariable) part).id.getId() >= FIRST_NUMBER;
  }

  /** Returns the distance of a variable. */
  public static int distanceOf(RexNode variable) {
    return isVariable(variable) ? numberOf(variable) % NUMBERS_A_LEVEL : 0;
  }

  /** Returns the input columns that such references read, given an operator of no subquery. */
  public static ImmutableBitSet readBelow(RelNode operator) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    collect(operator, columns);
    return columns.build();
  }

  private static void collect(RelNode operator, ImmutableBitSet.Builder columns) {
    for (RexNode expression : expressionsAt(operator)) {
      for (RexNode part : Plans.parts(expression)) {
        if (part instanceof RexSubQuery) {
          Plans.nodes(((RexSubQuery) part).rel).forEach(inner -> collect(inner, columns));
        } else if (part instanceof RexFieldAccess) {
          RexNode row = ((RexFieldAccess) part).getReferenceExpr();
          if (isVariable(row) && numberOf(row) < NUMBERS_A_LEVEL) {
            columns.set(((RexFieldAccess) part).getField().getIndex());
          }
        }
      }
    }
  }

  /** Lists the expressions in which an operator may have one: also a table function's arguments. */
  public static List<RexNode> expressionsAt(RelNode operator) {
    return operator instanceof TableFunctionScan
        ? LateralViews.functionOf((TableFunctionScan) operator).getOperands()
        : Plans.expressions(operator);
  }

  private static int numberOf(RexNode variable) {
    return ((RexCorrelVariable) variable).id.getId() - FIRST_NUMBER;
  }
}
