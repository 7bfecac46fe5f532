package io.propolis.rules.predicate;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.Arrays;
import java.util.List;

/** The {@code predicate} family. */
public final class PredicatePasses implements PassProvider {
  private static final String FAMILY = "predicate";

  /** Contradictory inequalities would otherwise raise each other's bounds for ever. */
  private static final int MOST_DERIVATIONS = 24;

  @Override
  public List<Pass> passes() {
    UnwrapComparison unwrap = new UnwrapComparison();
    return Arrays.asList(
        pass("unwrap-comparisons", 10).rules(unwrap).build(),
        pass("filter-aggregates", 11)
            .rules(new PullFilterFromConditionalAggregates(), new PushHavingOnExtremum())
            .thenPushDown()
            .build(),
        pass("derive-filters", 14)
            .rules(new DeriveFilterFromDisjunction(), new InferInequalityAcrossJoin())
            .matchLimit(MOST_DERIVATIONS)
            .thenPushDown()
            .build(),
        pass("unwrap-derived-comparisons", 15).rules(unwrap).build());
  }

  private static Pass.Builder pass(String name, int rank) {
    return Pass.builder(name, Place.in(Phase.NOT_NULL)).family(FAMILY).rank(rank);
  }
}
