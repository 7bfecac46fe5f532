package io.propolis.rules.join;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** The {@code join} family. */
public final class JoinPasses implements PassProvider {
  private static final String FAMILY = "join";
  private static final int RANK = 20;

  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        pass("convert-set-ops", Place.before(Phase.SET_OPS))
            .rules(new ConvertSetOpToSemiJoin())
            .build(),
        // After ppd has put each condition into its join; before unused columns are trimmed.
        pass("reduce-joins", Place.before(Phase.LIMIT))
            .rules(
                new RemoveUnusedOuterJoin(),
                new ReduceExistenceToExtremum(),
                new ConvertJoinToSemiJoin())
            .build(),
        // A cross product that Hive's join order leaves is one that no order avoids.
        pass("end-cross-products", Place.after(Phase.JOIN_ORDER))
            .rules(new SplitDisjunctiveJoin(), new ExplodeArrayContainsJoin(), new BinRangeJoin())
            .order(HepMatchOrder.BOTTOM_UP)
            .grouped()
            .build(),
        // Bottom up, the joins arrive below the outer join in the order that Hive chose.
        pass("push-inner-joins", Place.after(Phase.JOIN_ORDER))
            .rules(new PushInnerJoinBelowOuterJoin())
            .order(HepMatchOrder.BOTTOM_UP)
            .rank(RANK + 1)
            .build());
  }

  private static Pass.Builder pass(String name, Place place) {
    return Pass.builder(name, place).family(FAMILY).rank(RANK);
  }
}
