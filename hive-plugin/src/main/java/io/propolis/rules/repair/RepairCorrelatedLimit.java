package io.propolis.rules.repair;

import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.sql.SqlKind;

/**
 * Applies the LIMIT of a correlated subquery to the rows of each outer row: {@code (SELECT v FROM b
 * WHERE b.k = a.k ORDER BY v LIMIT 1)}. Hive applies it once, to the rows of all outer rows
 * together. Under EXISTS it rightly drops the limit.
 */
public final class RepairCorrelatedLimit extends SubqueryRepair {
  /** Creates the rule. */
  public RepairCorrelatedLimit() {
    super(
        RepairCorrelatedLimit::isFaulty, "Applies a correlated subquery's LIMIT to each outer row");
  }

  private static boolean isFaulty(Subquery subquery) {
    return !subquery.call.isA(SqlKind.EXISTS)
        && subquery.chain.stream()
            .anyMatch(rel -> rel instanceof Sort && ((Sort) rel).fetch != null);
  }
}
