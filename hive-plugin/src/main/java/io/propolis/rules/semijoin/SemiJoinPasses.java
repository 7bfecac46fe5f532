package io.propolis.rules.semijoin;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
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
        PassOrder.PUSH_SEMI_JOINS
            .of(FAMILY)
            .rules(pushes)
            .rules(new CopyFilteringJoinAsSemiJoin())
            .grouped()
            .build(),
        PassOrder.PUSH_ANTI_JOINS.of(FAMILY).rules(pushes).grouped().build());
  }
}
