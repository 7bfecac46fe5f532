package io.propolis.rules.join;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** The {@code join} family. */
public final class JoinPasses implements PassProvider {
  private static final String FAMILY = "join";

  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        PassOrder.CONVERT_SET_OPS.of(FAMILY).rules(new ConvertSetOpToSemiJoin()).build(),
        PassOrder.REDUCE_JOINS
            .of(FAMILY)
            .rules(
                new RemoveUnusedOuterJoin(),
                new ReduceExistenceToExtremum(),
                new ConvertJoinToSemiJoin())
            .build(),
        PassOrder.SPLIT_FULL_JOINS
            .of(FAMILY)
            .order(HepMatchOrder.TOP_DOWN)
            .rules(new SplitFullJoin())
            .build(),
        PassOrder.END_CROSS_PRODUCTS
            .of(FAMILY)
            .rules(
                new SplitDisjunctiveJoin(),
                new ExplodeArrayContainsJoin(),
                new JoinPartitionValuesFirst(),
                new BinRangeJoin())
            .order(HepMatchOrder.BOTTOM_UP)
            .grouped()
            .build(),
        PassOrder.DEDUPLICATE_JOIN_INPUTS.of(FAMILY).rules(new DeduplicateJoinInputs()).build());
  }
}
