package io.propolis.engine.review;

import io.propolis.api.Pass;
import io.propolis.api.Verdict;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Joins;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Union;
import org.apache.hadoop.hive.conf.HiveConf;

/** Judges each firing in one run of a pass. */
public final class Review {
  private final Pass pass;
  private final SessionRules session;
  private final Growth growth;

  public Review(Pass pass, HiveConf conf, RelNode start) {
    this.growth = new Growth(start);
    this.pass = pass;
    this.session = new SessionRules(conf);
  }

  /**
   * Returns whether a rewrite adds a UNION ALL without removing a cross product or a full join.
   * Such a rewrite saves less than the shuffle that a write then needs.
   */
  public boolean addsUnionForLittle(RelNode before, RelNode after) {
    ReadCounts old = new ReadCounts(before);
    ReadCounts now = new ReadCounts(after);
    return !pass.isRepair()
        && now.count(Union.class::isInstance) > old.count(Union.class::isInstance)
        && now.count(Joins::isCrossProduct) >= old.count(Joins::isCrossProduct)
        && now.count(Review::isFullJoin) >= old.count(Review::isFullJoin);
  }

  private static boolean isFullJoin(RelNode rel) {
    return rel instanceof Join && ((Join) rel).getJoinType() == JoinRelType.FULL;
  }

  /** Tests that one subtree of a plan may take the place of another. */
  public Verdict admitsFiring(RelNode plan, RelNode before, RelNode after) {
    ReadCounts old = new ReadCounts(before);
    ReadCounts now = new ReadCounts(after);
    Verdict readsOnce = RepeatedReads.ofVolatileParts(old, now);
    // A repair is there to change what its operators see, and without it the rows are wrong.
    return pass.isRepair()
        ? readsOnce
        : readsOnce
            .and(() -> RepeatedReads.ofRowOrder(old, now))
            .and(
                () -> !Inlining.addsExplosiveCondition(before, after),
                "a condition would grow too large when Hive pushes it down")
            .and(() -> growth.review(plan, before, after))
            .and(() -> FailureRisk.review(before, after))
            .and(() -> FilteredCalls.review(before, after))
            .and(() -> session.review(old, now));
  }
}
