package io.propolis.rules.semijoin;

/**
 * Filters the one input of a tree of joins that has the keys, instead of the joined rows.
 *
 * <pre>
 * SemiJoin(f.d = r.d)          Join(f.d = d.d)
 *   Join(f.d = d.d)              f
 *     f                    =&gt;    SemiJoin(d.d = r.d)
 *     d                            d
 *   r                              r
 * </pre>
 *
 * <p>Every joined row carries the keys of the input row that it came from, so dropping that row
 * drops just the joined rows that the semi join would have. Across an inner join an equal column
 * serves as well, which takes the filter from a fact table to its dimension. The null-padded side
 * of an outer join is never entered: dropping a row there pads its partner instead of dropping it.
 *
 * <p>It loses if the semi join filters little, or if the joins would have dropped most rows first.
 */
final class PushSemiJoinBelowJoin extends PushSemiJoinRule {
  PushSemiJoinBelowJoin() {
    super(JoinCrossing.class, "Moves a semi or anti join down to the joined input that it filters");
  }
}
