package io.propolis.rules.repair;

import io.propolis.rules.common.AggregateCalls;
import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Constants;
import io.propolis.rules.common.Expressions;
import io.propolis.rules.common.Nulls;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Gives a correlated aggregate its right value for an outer row that has no rows in the subquery:
 * {@code (SELECT coalesce(sum(v), 0) FROM b WHERE b.k = a.k)} is 0 there, and {@code count(*) + 1}
 * is 1.
 *
 * <p>Whatever the select list computes, Hive takes 0 if the first aggregate is a count, and NULL
 * otherwise. Under IN and EXISTS it takes the subquery to be empty, or fails. With HAVING, a scalar
 * subquery fails to compile. Hive keeps the subqueries for which its guess is the value.
 */
public final class RepairCorrelatedAggregate extends SubqueryRepair {
  /** Creates the rule. */
  public RepairCorrelatedAggregate() {
    super(
        RepairCorrelatedAggregate::isFaulty,
        "Evaluates a correlated aggregate rightly for outer rows that have no rows in it");
  }

  private static boolean isFaulty(Subquery subquery) {
    return subquery.globalAggregate().filter(global -> !isGuessed(subquery, global)).isPresent();
  }

  private static boolean isGuessed(Subquery subquery, Aggregate aggregate) {
    if (subquery.chain.indexOf(aggregate) != 1
        || !(subquery.call.rel instanceof Project)
        || subquery.call.isA(SqlKind.EXISTS)) {
      return false;
    }
    RexNode value =
        Constants.inEmptyGroup(aggregate, ((Project) subquery.call.rel).getProjects().get(0));
    boolean scalar = subquery.call.isA(SqlKind.SCALAR_QUERY);
    if (!aggregate.getAggCallList().isEmpty()
        && AggregateCalls.nameOf(aggregate.getAggCallList().get(0)).equals("count")) {
      return scalar && value.equals(new Calls(aggregate).bigint(0));
    }
    // What other functions make of no rows is not known; this repair would take NULL too.
    return Nulls.isNull(value, Expressions.columns(value)) && (scalar || subquery.isConjunct());
  }
}
