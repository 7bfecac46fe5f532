package io.propolis.rules.aggregate;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** The {@code aggregate} family. */
public final class AggregatePasses implements PassProvider {
  private static final String FAMILY = "aggregate";

  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        PassOrder.MERGE_DISTINCT_COUNTS
            .of(FAMILY)
            .rules(new MergeConditionalDistincts(true))
            .build(),
        PassOrder.FUSE_AGGREGATES
            .of(FAMILY)
            .order(HepMatchOrder.BOTTOM_UP)
            .rules(new FuseAggregates())
            .build(),
        PassOrder.MERGE_DISTINCTS.of(FAMILY).rules(new MergeConditionalDistincts(false)).build(),
        PassOrder.RANK_JOINED_EXTREMA.of(FAMILY).rules(new ReplaceJoinToExtremumWithRank()).build(),
        PassOrder.MERGE_FULL_JOINS
            .of(FAMILY)
            .order(HepMatchOrder.TOP_DOWN)
            .rules(new MergeFullJoins())
            .build(),
        PassOrder.REPLACE_WINDOWS
            .of(FAMILY)
            .rules(
                new FilterTopRowsByExtremum(),
                new ReplaceTopRowWithAggregate(),
                new ReplaceWholeWindowWithJoin())
            .build(),
        PassOrder.SPLIT_AGGREGATES
            .of(FAMILY)
            .rules(
                new PushAggregateBelowJoin(),
                new PreAggregateGroupingSets(),
                new SplitGroupingSets(),
                new SplitMixedDistinctAggregate(),
                new SplitDistinctOverGroupingSets())
            .build(),
        PassOrder.SHARE_JOINS.of(FAMILY).rules(new ShareRepeatedJoin()).build());
  }
}
