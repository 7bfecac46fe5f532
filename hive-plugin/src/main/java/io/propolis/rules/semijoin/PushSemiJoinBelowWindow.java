package io.propolis.rules.semijoin;

/**
 * Drops whole partitions before window functions are computed for them.
 *
 * <pre>
 * SemiJoin(k = r.k)                           Project(k, sum(v) OVER (PARTITION BY k))
 *   Project(k, sum(v) OVER (PARTITION BY k))    SemiJoin(k = r.k)
 *     t                                   =&gt;      t
 *   r                                             r
 * </pre>
 *
 * <p>A window function sees only its own partition. If each column that the condition reads
 * partitions every window of the projection, a partition passes whole or not at all, and those that
 * pass are unchanged. One window partitioned otherwise would lose rows that it should have seen.
 */
final class PushSemiJoinBelowWindow extends PushSemiJoinRule {
  PushSemiJoinBelowWindow() {
    super(
        WindowCrossing.class,
        "Drops whole partitions by a semi or anti join before a window is computed");
  }
}
