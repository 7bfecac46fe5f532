package io.propolis.rules.predicate;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
import java.util.Arrays;
import java.util.List;

/** The {@code predicate} family. */
public final class PredicatePasses implements PassProvider {
  private static final String FAMILY = "predicate";

  /** Contradictory inequalities would otherwise raise each other's bounds for ever. */
  private static final int MAX_DERIVATIONS = 24;

  @Override
  public List<Pass> passes() {
    UnwrapComparison unwrap = new UnwrapComparison();
    return Arrays.asList(
        PassOrder.UNWRAP_COMPARISONS.of(FAMILY).rules(unwrap).build(),
        PassOrder.FILTER_AGGREGATES
            .of(FAMILY)
            .rules(new PullFilterFromConditionalAggregates(), new PushHavingOnExtremum())
            .thenPushDown()
            .build(),
        PassOrder.DERIVE_FILTERS
            .of(FAMILY)
            .rules(new DeriveFilterFromDisjunction(), new InferInequalityAcrossJoin())
            .matchLimit(MAX_DERIVATIONS)
            .thenPushDown()
            .build(),
        PassOrder.UNWRAP_DERIVED_COMPARISONS.of(FAMILY).rules(unwrap).build());
  }
}
