package io.propolis.rules.repair.subquery;

import io.propolis.api.plan.Expressions;
import io.propolis.api.plan.Subplans;
import java.util.EnumSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps both comparisons where a subquery compares one outer value with two of its tables: {@code
 * EXISTS (SELECT 1 FROM b, c WHERE b.v = a.id AND c.k = a.id)}.
 *
 * <p>Hive pushes each conjunct to its table, lets a column on each side of the join stand for the
 * outer value, and remembers only one of the two. The left side of IN is such a comparison too: for
 * {@code k IN (SELECT b.k FROM b WHERE b.v > a.k)}, Hive lets {@code b.v} stand for {@code a.k}.
 */
public final class RepairCorrelatedJoin extends SubqueryRepair {
  /** Creates the rule. */
  public RepairCorrelatedJoin() {
    super(
        RepairCorrelatedJoin::isFaulty,
        "Keeps every comparison of an outer value: with two joined tables, or also by IN");
  }

  private static boolean isFaulty(Subquery subquery) {
    return comparesTwoTables(subquery) || comparesLeftSide(subquery);
  }

  /** A column that is equal to the outer value may stand for it. */
  private static boolean comparesLeftSide(Subquery subquery) {
    ImmutableBitSet left = Expressions.columns(subquery.call.getOperands());
    RelNode outer = subquery.owner.getInput(0);
    return subquery.call.isA(SqlKind.IN)
        && subquery.outerValues().stream()
            .filter(value -> Expressions.columns(OuterValues.on(outer, value)).intersects(left))
            .anyMatch(value -> !subquery.isComparedOnce(value, EnumSet.of(SqlKind.EQUALS)));
  }

  private static boolean comparesTwoTables(Subquery subquery) {
    return subquery.outerValues().stream()
        .anyMatch(
            value ->
                subquery.where.stream()
                        .filter(conjunct -> OuterValues.in(conjunct).contains(value))
                        .map(conjunct -> home(subquery.from, Expressions.columns(conjunct)))
                        .distinct()
                        .count()
                    > 1);
  }

  /** Names the part of a tree of joins to which a conjunct on these columns sinks. */
  private static String home(RelNode rel, ImmutableBitSet columns) {
    if (!(rel instanceof Join)) {
      return "";
    }
    int width = Subplans.width(rel.getInput(0));
    if (columns.length() <= width) {
      return "left " + home(rel.getInput(0), columns);
    }
    return columns.nth(0) < width ? "" : "right " + home(rel.getInput(1), columns.shift(-width));
  }
}
