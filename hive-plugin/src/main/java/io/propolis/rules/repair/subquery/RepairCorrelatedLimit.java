package io.propolis.rules.repair.subquery;

import io.propolis.api.Plans;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Applies the LIMIT of a correlated subquery to the rows of each outer row: {@code (SELECT v FROM b
 * WHERE b.k = a.k ORDER BY v LIMIT 1)}. Hive applies it once, to the rows of all outer rows
 * together. Under EXISTS it rightly drops that limit, but with it every other that it finds in the
 * subquery, such as that of a view.
 */
public final class RepairCorrelatedLimit extends SubqueryRepair {
  /** Creates the rule. */
  public RepairCorrelatedLimit() {
    super(
        RepairCorrelatedLimit::isFaulty, "Applies a correlated subquery's LIMIT to each outer row");
  }

  private static boolean isFaulty(Subquery subquery) {
    return subquery.call.isA(SqlKind.EXISTS)
        ? holdsLimit(subquery.from) || nestsLimit(subquery.call.rel)
        : subquery.chain.stream().anyMatch(Numbering::isLimit);
  }

  private static boolean holdsLimit(RelNode plan) {
    return Plans.nodes(plan).stream().anyMatch(Numbering::isLimit);
  }

  /** Another repair may make a join of a nested subquery, and so bring its limit into view. */
  private static boolean nestsLimit(RelNode plan) {
    return Plans.nodes(plan).stream()
        .flatMap(rel -> Subquery.of(rel).stream())
        .anyMatch(nested -> holdsLimit(nested.from) || nestsLimit(nested.call.rel));
  }
}
