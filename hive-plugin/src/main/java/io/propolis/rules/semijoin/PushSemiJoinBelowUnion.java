package io.propolis.rules.semijoin;

/**
 * Filters each branch of a UNION ALL, so that the join can go on down inside the branches.
 *
 * <pre>
 * SemiJoin(k = r.k)        Union
 *   Union                    SemiJoin(k = r.k)
 *     a                =&gt;      a, r
 *     b                      SemiJoin(k = r.k)
 *   r                          b, r
 * </pre>
 *
 * <p>A semi or anti join judges each row alone, so it distributes over the branches, duplicates and
 * all. The right input is then computed more than once, and must give the same rows each time. By
 * itself this saves nothing, so it is done only if some branch has an aggregate, window or join
 * worth crossing.
 */
final class PushSemiJoinBelowUnion extends PushSemiJoinRule {
  PushSemiJoinBelowUnion() {
    super(UnionCrossing.class, "Moves a semi or anti join into the branches of a UNION ALL");
  }
}
