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
  /** Estimates an operator's rows. */
  Estimate rows(RelNode rel);

  /** Estimates the distinct combinations of some columns, which are the groups of a GROUP BY. */
  Estimate distinct(RelNode rel, ImmutableBitSet columns);

  /** Estimates skew: the fraction of rows that hold the most common combination without a NULL. */
  Estimate mostCommonFraction(RelNode rel, ImmutableBitSet columns);

  /** Estimates the fraction of rows in which a column is NULL. */
  Estimate nullFraction(RelNode rel, int column);

  /**
   * Estimates a column's least value. Dates count days, and timestamps seconds, since 1970. It is a
   * guess for other types than those and numbers.
   */
  Estimate min(RelNode rel, int column);

  /** Estimates a column's greatest value, in the units of {@link #min}. */
  Estimate max(RelNode rel, int column);

  /** Estimates the fraction of an operator's rows that pass a predicate. */
  Estimate selectivity(RelNode rel, RexNode predicate);

  /**
   * Estimates the fraction of the left rows that a semi join would keep. It supposes that the side
   * with fewer keys has only keys of the other.
   */
  Estimate matchFraction(
      RelNode left, List<Integer> leftKeys, RelNode right, List<Integer> rightKeys);

  /** Estimates the rows that a plan's scans read. */
  Estimate scannedRows(RelNode rel);

  /**
   * Tests that Hive would broadcast these columns of an operator, under the statement's settings.
   */
  Verdict broadcasts(RelNode rel, ImmutableBitSet columns);
}
