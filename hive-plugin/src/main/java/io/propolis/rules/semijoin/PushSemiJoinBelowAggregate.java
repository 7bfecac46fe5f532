package io.propolis.rules.semijoin;

/**
 * Filters rows before they are grouped, instead of groups afterwards.
 *
 * <pre>
 * SemiJoin(k = r.k)            Aggregate(k; sum(v))
 *   Aggregate(k; sum(v))   =&gt;    SemiJoin(k = r.k)
 *     t                            t
 *   r                              r
 * </pre>
 *
 * <p>If the condition reads grouping keys only, all rows of a group get the same answer, so the
 * group passes whole or not at all, NULL keys included. That holds for an anti join too. It fails
 * for a key that some grouping set leaves out, which is NULL above but not below, and for a global
 * aggregate, which gives a row even for no input. A condition that also reads an aggregated value
 * stays where it is; {@link CopyFilteringJoinAsSemiJoin} may copy the rest of it, which an anti
 * join does not allow.
 *
 * <p>It pays when the join drops most rows by a look-up in memory. Each firing leaves one aggregate
 * fewer below the join, so the rule stops.
 */
final class PushSemiJoinBelowAggregate extends PushSemiJoinRule {
  PushSemiJoinBelowAggregate() {
    super(AggregateCrossing.class, "Filters rows by a semi or anti join before they are grouped");
  }
}
