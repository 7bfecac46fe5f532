package io.propolis.api;

import java.util.Locale;

/** The steps of Hive's cost-based planning, in the order in which they run. */
public enum Phase {
  /** Subquery removal and decorrelation. */
  SUBQUERIES,
  /** The rewrites of INTERSECT and EXCEPT. */
  SET_OPS,
  /** Sketch and count-distinct rewrites. */
  DISTINCT_AGGREGATES,
  /** Extraction of common filters. */
  PRE_FILTER,
  /** Predicate push-down, not-null filters on join keys and constant folding, in one fixpoint. */
  PPD,
  /** Propolis's own: not-null facts and predicates that Hive does not derive. */
  NOT_NULL,
  /** Limit push-down and removal. */
  LIMIT,
  /** Propolis's own: semi-join push-down. */
  SEMI_JOIN,
  /** Static partition pruning. */
  PARTITION_PRUNING,
  /** The field trimmer and the clean-up after it. */
  COLUMN_PRUNING,
  /** Count-check removal and anti-join conversion. */
  ANTI_JOIN,
  /** Removal of branches known to be empty. */
  EMPTY_PRUNING,
  /** Materialized view rewriting. */
  MATERIALIZED_VIEWS,
  /** Join reordering. */
  JOIN_ORDER,
  /** Hive's last rewrites, and push-down to JDBC and Druid. */
  POST_JOIN;

  /** Returns true if the phase consists of passes alone, and false if it is Hive's. */
  public boolean isPropolis() {
    return this == NOT_NULL || this == SEMI_JOIN;
  }

  /** Returns the name used in settings and in EXPLAIN, such as {@code column-pruning}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
