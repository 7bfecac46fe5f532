package io.propolis.rules.repair;

import io.propolis.rules.common.AggregateCalls;
import io.propolis.rules.common.Calls;
import io.propolis.rules.common.Constants;
import io.propolis.rules.common.Expressions;
import io.propolis.rules.common.Nulls;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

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
    Optional<List<RexNode>> empty = new EmptyAggregates(aggregate).values();
    if (!empty.isPresent()
        || aggregate.getAggCallList().stream().anyMatch(call -> !isPlain(call))) {
      return false;
    }
    RexNode value =
        Constants.fold(
            aggregate,
            Expressions.substitute(
                ((Project) subquery.call.rel).getProjects().get(0),
                column -> empty.get().get(column.getIndex())));
    boolean scalar = subquery.call.isA(SqlKind.SCALAR_QUERY);
    if (!aggregate.getAggCallList().isEmpty()
        && AggregateCalls.nameOf(aggregate.getAggCallList().get(0)).equals("count")) {
      return scalar && value.equals(new Calls(aggregate).bigint(0));
    }
    return Nulls.isNull(value, ImmutableBitSet.of()) && (scalar || subquery.isConjunct());
  }

  /** Hive cannot write its guess in the other types, and loses track of WITHIN GROUP's columns. */
  private static boolean isPlain(AggregateCall call) {
    return !Expressions.isNested(call.getType())
        && call.getType().getSqlTypeName() != SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE
        && !AggregateCalls.isOrdered(call);
  }
}
