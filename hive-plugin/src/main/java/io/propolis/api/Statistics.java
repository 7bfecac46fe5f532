package io.propolis.api;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Estimates for any part of a plan, at any phase. Unlike Calcite's metadata query, asking has no
 * effect on how Hive plans, never throws for lack of statistics, and counts only the partitions
 * that a filter on the scan leaves. They come from the metastore and from a sample of the data. A
 * predicate that neither can judge may keep nearly no row or all, and the estimate's range says so.
 */
public interface Statistics {
  /**
   * Estimates the output's size.
   *
   * @param rel any operator
   * @return its rows
   */
  Estimate rows(RelNode rel);

  /**
   * Estimates the groups that grouping would give.
   *
   * @param rel any operator
   * @param columns some of its columns
   * @return their distinct combinations
   */
  Estimate distinct(RelNode rel, ImmutableBitSet columns);

  /**
   * Estimates skew.
   *
   * @param rel any operator
   * @param columns some of its columns
   * @return the fraction of the rows that hold their most common combination without a NULL
   */
  default Estimate mostCommonFraction(RelNode rel, ImmutableBitSet columns) {
    return Estimate.real(1).per(distinct(rel, columns));
  }

  /**
   * Estimates how often a column is NULL.
   *
   * @param rel any operator
   * @param column one of its columns
   * @return a fraction from 0 to 1
   */
  Estimate nullFraction(RelNode rel, int column);

  /**
   * Estimates a column's least value. Dates count days, and timestamps seconds, since 1970.
   *
   * @param rel any operator
   * @param column one of its columns
   * @return the value; a guess for types that are not numbers, dates or timestamps
   */
  Estimate min(RelNode rel, int column);

  /**
   * Estimates a column's greatest value, in the units of {@link #min}.
   *
   * @param rel any operator
   * @param column one of its columns
   * @return the value; a guess for types that are not numbers, dates or timestamps
   */
  Estimate max(RelNode rel, int column);

  /**
   * Estimates what a filter would keep.
   *
   * @param rel any operator
   * @param predicate a condition on its columns
   * @return a fraction from 0 to 1
   */
  Estimate selectivity(RelNode rel, RexNode predicate);

  /**
   * Estimates what a semi join would keep, supposing that the side with fewer keys has only keys of
   * the other.
   *
   * @param left the filtered input
   * @param leftKeys its key columns
   * @param right the filtering input
   * @param rightKeys its key columns, in the same order
   * @return the fraction of the left rows that find a partner
   */
  Estimate matchFraction(
      RelNode left, List<Integer> leftKeys, RelNode right, List<Integer> rightKeys);

  /**
   * Estimates the work of computing a plan once more.
   *
   * @param rel any operator
   * @return the rows that its scans read
   */
  Estimate scannedRows(RelNode rel);

  /**
   * Tests that Hive would join with these rows by broadcasting them, under the session's settings.
   *
   * @param rel any operator
   * @param columns the columns that the join needs of it
   * @return yes, or why not
   */
  Verdict broadcasts(RelNode rel, ImmutableBitSet columns);
}
