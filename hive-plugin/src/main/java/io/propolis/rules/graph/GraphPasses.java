package io.propolis.rules.graph;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
import java.util.Collections;
import java.util.List;

/** The {@code graph} family, but for its {@link WovenRewrites}. */
public final class GraphPasses implements PassProvider {
  static final String FAMILY = "graph";

  @Override
  public List<Pass> passes() {
    // The limit ends a tie between two orders that each looks better from the other.
    return Collections.singletonList(
        PassOrder.ORDER_JOINS.of(FAMILY).rules(new OrderJoins()).matchLimit(16).build());
  }
}
