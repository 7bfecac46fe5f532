package io.propolis.api.spi;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;

/**
 * References to the outer row in places where Hive has none: in HAVING, in a subquery of FROM, or
 * across several subqueries. Hive cannot decorrelate them, so the repairs must.
 *
 * <p>The number of a variable holds its distance: how many subqueries lie between the one that it
 * occurs in and the row that it means. Hive's own numbers say nothing, and their distance is 0.
 */
public final class OuterColumns {
  private static final int FIRST_NUMBER = 1_000_000;

  private OuterColumns() {}

  /** Refers to a column of the rows that the operator around a subquery reads. */
  public static RexNode reference(RelNode rows, int column, int distance) {
    RexBuilder rexBuilder = rows.getCluster().getRexBuilder();
    CorrelationId id = new CorrelationId(FIRST_NUMBER + distance);
    return rexBuilder.makeFieldAccess(rexBuilder.makeCorrel(rows.getRowType(), id), column);
  }

  /** Returns whether an expression is the variable of such a reference. */
  public static boolean isVariable(RexNode part) {
    return part instanceof RexCorrelVariable
        && ((RexCorrelVariable) part).id.getId() >= FIRST_NUMBER;
  }

  /** Returns the distance of a variable. */
  public static int distanceOf(RexNode variable) {
    return isVariable(variable) ? ((RexCorrelVariable) variable).id.getId() - FIRST_NUMBER : 0;
  }
}
