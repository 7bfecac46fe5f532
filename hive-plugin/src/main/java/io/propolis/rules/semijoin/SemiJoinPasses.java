package io.propolis.rules.semijoin;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;

/** The {@code semi-join} family. */
public final class SemiJoinPasses implements PassProvider {
  private static final String FAMILY = "semi-join";

  @Override
  public List<Pass> passes() {
    RelOptRule[] pushes = {
      new PushSemiJoinBelowAggregate(),
      new PushSemiJoinBelowWindow(),
      new PushSemiJoinBelowJoin(),
      new PushSemiJoinBelowUnion()
    };
    return Arrays.asList(
        Pass.builder("push-semi-joins", Place.in(Phase.SEMI_JOIN))
            .family(FAMILY)
            .rules(pushes)
            .rules(new CopyFilteringJoinAsSemiJoin())
            .grouped()
            .build(),
        // Anti joins, NOT EXISTS among them, first appear in Hive's anti-join phase.
        Pass.builder("push-anti-joins", Place.after(Phase.ANTI_JOIN))
            .family(FAMILY)
            .rules(pushes)
            .grouped()
            .build());
  }
}
