package io.propolis.engine.review;

import io.propolis.api.Pass;
import io.propolis.api.Plans;
import io.propolis.api.Verdict;
import io.propolis.api.plan.CharSpellings;
import io.propolis.api.plan.Inlining;
import io.propolis.api.plan.Joins;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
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

  /** Stock Hive's plan may keep the two spellings apart, and a rewrite can bring them together. */
  private static boolean hasAmbiguousChar(RelNode plan, RelNode before, RelNode after) {
    Set<String> values = new CharSpellings(Plans.nodes(after)).values();
    if (values.isEmpty()) {
      return false;
    }
    Set<RelNode> result = Collections.newSetFromMap(new IdentityHashMap<>());
    result.addAll(Plans.nodes(plan));
    Plans.nodes(before).forEach(result::remove);
    result.addAll(Plans.nodes(after));
    return values.stream().anyMatch(new CharSpellings(result)::isAmbiguous);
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
            .and(
                () -> !hasAmbiguousChar(plan, before, after),
                "Hive could take a CHAR constant and its padded self for different values")
            .and(() -> growth.review(plan, before, after))
            .and(() -> FailureRisk.review(before, after))
            .and(() -> FilteredCalls.review(before, after))
            .and(() -> session.review(old, now));
  }
}
