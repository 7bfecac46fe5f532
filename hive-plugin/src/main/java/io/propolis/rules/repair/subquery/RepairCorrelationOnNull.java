package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import io.propolis.api.plan.Calls;
import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Nulls;
import io.propolis.api.plan.Subplans;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps the outer rows for which a correlated subquery has rows although a value that it reads from
 * them is NULL: {@code EXISTS (... WHERE b.k = a.k OR b.v = a.v)}.
 *
 * <p>Hive evaluates such a subquery for each distinct outer value and joins the result back with
 * {@code =}, which no NULL passes. For a computed value it joins on the columns that it is computed
 * from. It is right if these are never NULL, if WHERE keeps no row for a NULL, and where it makes a
 * lone {@code <=>} of two columns the join's condition: in a plain EXISTS or IN.
 */
public final class RepairCorrelationOnNull extends SubqueryRepair {
  /** Creates the rule. */
  public RepairCorrelationOnNull() {
    super(
        RepairCorrelationOnNull::isFaulty,
        "Joins a correlated subquery back null-safely where a NULL outer value has rows");
  }

  private static boolean isFaulty(Subquery subquery) {
    return !(subquery.outerValues().stream().allMatch(subquery::ignoresNull)
            && ignoresNullColumns(subquery))
        && !becomesJoinCondition(subquery);
  }

  private static boolean ignoresNullColumns(Subquery subquery) {
    RelNode outer = subquery.owner.getInput(0);
    int width = Subplans.width(subquery.from);
    RexNode where =
        OuterValues.replace(
            new Calls(outer).and(subquery.where),
            value -> RexUtil.shift(OuterValues.on(outer, value), width));
    ImmutableBitSet notNull = subquery.notNullOuterColumns();
    return subquery.outerValues().stream()
        .flatMap(value -> Expressions.columns(OuterValues.on(outer, value)).asList().stream())
        .allMatch(
            column ->
                notNull.get(column) || Nulls.rejects(where, ImmutableBitSet.of(width + column)));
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
        && subquery.outerValues().stream().allMatch(subquery::meetsBareColumn);
  }
}
