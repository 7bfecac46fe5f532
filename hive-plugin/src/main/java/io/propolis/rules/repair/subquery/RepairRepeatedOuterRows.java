package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import io.propolis.api.plan.Expressions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.LogicVisitor;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Keeps a correlated subquery from repeating outer rows. Unless it is a conjunct of a filter, Hive
 * makes it a left join, and in two cases lets several rows match:
 *
 * <ul>
 *   <li>{@code CASE WHEN EXISTS (... WHERE b.k < a.k)} joins the distinct values of {@code b.k} on
 *       the inequality;
 *   <li>{@code WHERE NOT (EXISTS (...) AND v = 1)} is prepared for an anti join, without DISTINCT,
 *       but does not become one.
 * </ul>
 *
 * <p>{@code NOT IN} is always such a left join, and on an inequality it loses rows too.
 */
public final class RepairRepeatedOuterRows extends SubqueryRepair {
  private static final Set<SqlKind> ANY_OPERATOR = EnumSet.allOf(SqlKind.class);

  /** Creates the rule. */
  public RepairRepeatedOuterRows() {
    super(
        subquery ->
            isLeftJoined(subquery) && (joinsOnInequality(subquery) || lacksDistinct(subquery)),
        "Keeps a correlated subquery under OR, NOT or CASE from repeating outer rows");
  }

  private static boolean isLeftJoined(Subquery subquery) {
    if (subquery.call.isA(SqlKind.SCALAR_QUERY)) {
      // Only with DISTINCT can several rows pass the check that there is one.
      return !subquery.globalAggregate().isPresent()
          && subquery.chain.stream().anyMatch(Aggregate.class::isInstance);
    }
    return !subquery.call.isA(SqlKind.SOME)
        && !subquery.isConjunct()
        && (subquery.call.isA(SqlKind.IN) || !subquery.isNegatedConjunct());
  }

  private static boolean joinsOnInequality(Subquery subquery) {
    List<RexNode> values = subquery.outerValues();
    return values.stream().allMatch(value -> subquery.isComparedOnce(value, ANY_OPERATOR))
        && !values.stream()
            .allMatch(value -> subquery.isComparedOnce(value, Expressions.EQUALITIES));
  }

  private static boolean lacksDistinct(Subquery subquery) {
    RelOptUtil.Logic start =
        subquery.owner instanceof Filter
            ? RelOptUtil.Logic.TRUE
            : RelOptUtil.Logic.TRUE_FALSE_UNKNOWN;
    return subquery.call.isA(SqlKind.EXISTS)
        && EnumSet.of(RelOptUtil.Logic.UNKNOWN_AS_TRUE, RelOptUtil.Logic.TRUE_FALSE_UNKNOWN)
            .contains(LogicVisitor.find(start, Plans.expressions(subquery.owner), subquery.call));
  }
}
