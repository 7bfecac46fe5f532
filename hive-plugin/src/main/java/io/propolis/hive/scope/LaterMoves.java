package io.propolis.hive.scope;

import io.propolis.api.Phase;
import io.propolis.api.Place;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.engine.review.FailureRisk;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;

/**
 * Keeps a pass out where one of Hive's later phases could answer its change by moving something
 * that can fail. There is no telling those moves from the ones that stock Hive would make.
 */
final class LaterMoves {
  private LaterMoves() {}

  static Verdict admit(Place place, RelNode plan) {
    List<RelNode> nodes = Plans.nodes(plan);
    return Verdict.require(
            place.compareTo(Place.after(Phase.PPD)) >= 0
                || nodes.stream().noneMatch(LaterMoves::maySink),
            "rewrites keep out: a condition that can fail lies above an outer join")
        .and(
            () ->
                place.compareTo(Place.after(Phase.JOIN_ORDER)) >= 0
                    || nodes.stream().filter(Join.class::isInstance).count() < 2
                    || nodes.stream().noneMatch(LaterMoves::mayFailOnPairs),
            "rewrites keep out: a join's condition can fail, and joins are yet to be ordered");
  }

  private static boolean maySink(RelNode rel) {
    return (rel instanceof Filter || rel instanceof Join)
        && FailureRisk.occursAt(rel)
        && Plans.nodes(rel).stream()
            .anyMatch(below -> below instanceof Join && ((Join) below).getJoinType().isOuterJoin());
  }

  /** What reads one side alone is computed for all its rows, in any order of joins. */
  private static boolean mayFailOnPairs(RelNode rel) {
    return rel instanceof Join
        && !((Join) rel).getJoinType().isOuterJoin()
        && Plans.parts(((Join) rel).getCondition()).stream()
            .anyMatch(
                part -> FailureRisk.isHazard(part) && FailureRisk.sidesRead(rel, part).size() > 1);
  }
}
