package io.propolis.rules.repair.subquery;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Lets a correlated subquery compile that has an uncorrelated IN or EXISTS among its conjuncts:
 * {@code EXISTS (... WHERE b.k = a.k AND b.v IN (SELECT ...))}.
 *
 * <p>The inner subquery becomes a semi join. Hive pushes the correlated conjunct below it, and its
 * decorrelator cannot pass a semi join.
 */
public final class RepairNestedSubquery extends SubqueryRepair {
  /** Creates the rule. */
  public RepairNestedSubquery() {
    super(
        RepairNestedSubquery::isFaulty,
        "Compiles a correlated subquery that holds an uncorrelated IN or EXISTS");
  }

  @Override
  public String ticket() {
    return "HIVE-29688";
  }

  private static boolean isFaulty(Subquery subquery) {
    return isSemiJoin(subquery.from)
        || subquery.where.stream()
            .filter(conjunct -> conjunct.isA(SqlKind.IN) || conjunct.isA(SqlKind.EXISTS))
            .filter(RexSubQuery.class::isInstance)
            .anyMatch(nested -> !OuterValues.occurIn(((RexSubQuery) nested).rel));
  }

  private static boolean isSemiJoin(RelNode rel) {
    return rel instanceof Join && !((Join) rel).getJoinType().projectsRight();
  }
}
