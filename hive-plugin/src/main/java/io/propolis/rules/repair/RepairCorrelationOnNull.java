package io.propolis.rules.repair;

import io.propolis.api.Plans;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Keeps the outer rows for which a correlated subquery has rows although a value that it reads from
 * them is NULL: {@code EXISTS (... WHERE b.k = a.k OR b.v = a.v)}.
 *
 * <p>Hive evaluates such a subquery for each distinct outer value and joins the result back with
 * {@code =}, which no NULL passes. It is right if the value is never NULL, if WHERE keeps no row
 * for a NULL, and where it makes a lone {@code <=>} with a column the join's condition: in a plain
 * EXISTS or IN.
 */
public final class RepairCorrelationOnNull extends SubqueryRepair {
  /** Creates the rule. */
  public RepairCorrelationOnNull() {
    super(
        RepairCorrelationOnNull::isFaulty,
        "Joins a correlated subquery back null-safely where a NULL outer value has rows");
  }

  private static boolean isFaulty(Subquery subquery) {
    return !subquery.outerValues().stream().allMatch(subquery::ignoresNull)
        && !becomesJoinCondition(subquery);
  }

  private static boolean becomesJoinCondition(Subquery subquery) {
    return (subquery.isConjunct()
            || (subquery.call.isA(SqlKind.EXISTS) && subquery.isNegatedConjunct()))
        && !subquery.call.isA(SqlKind.SOME)
        && subquery.where.stream().noneMatch(Subquery::holdsSubquery)
        && subquery.chain.stream().allMatch(Project.class::isInstance)
        && Plans.nodes(subquery.call.rel).stream()
            .allMatch(
                rel -> rel instanceof Project || rel instanceof Filter || rel instanceof TableScan)
        && subquery.outerValues().stream().allMatch(value -> meetsBareColumn(subquery, value));
  }

  private static boolean meetsBareColumn(Subquery subquery, RexNode value) {
    return subquery.isComparedOnce(value, Subquery.EQUALITIES)
        && subquery
            .comparison(value, Subquery.EQUALITIES)
            .filter(call -> call.getOperands().stream().anyMatch(RexInputRef.class::isInstance))
            .isPresent();
  }
}
