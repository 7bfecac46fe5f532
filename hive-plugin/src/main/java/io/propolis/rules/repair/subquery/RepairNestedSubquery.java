package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Lets a correlated subquery compile that has an uncorrelated IN or EXISTS among its conjuncts:
 * {@code EXISTS (... WHERE b.k = a.k AND b.v IN (SELECT ...))}.
 *
 * <p>The inner subquery becomes a semi join. Hive pushes the correlated conjunct below it, and its
 * decorrelator cannot pass a semi join.
 *
 * <p>Hive also takes a global aggregate anywhere inside an IN for the subquery's own, and fails on
 * an outer row without a partner. The repair of an inner subquery can put one there.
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
        || (subquery.call.isA(SqlKind.IN)
            && Plans.nodes(subquery.from).stream()
                .anyMatch(RepairNestedSubquery::isGlobalAggregate))
        || subquery.where.stream()
            .filter(conjunct -> conjunct.isA(SqlKind.IN) || conjunct.isA(SqlKind.EXISTS))
            .filter(RexSubQuery.class::isInstance)
            .anyMatch(nested -> !OuterValues.occurIn(((RexSubQuery) nested).rel));
  }

  private static boolean isGlobalAggregate(RelNode rel) {
    return rel instanceof Aggregate && ((Aggregate) rel).getGroupCount() == 0;
  }

  private static boolean isSemiJoin(RelNode rel) {
    return rel instanceof Join && !((Join) rel).getJoinType().projectsRight();
  }
}
