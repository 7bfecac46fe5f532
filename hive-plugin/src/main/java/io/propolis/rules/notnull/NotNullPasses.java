package io.propolis.rules.notnull;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** The {@code not-null} family. */
public final class NotNullPasses implements PassProvider {
  private static final String FAMILY = "not-null";

  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        PassOrder.INFER_NOT_NULL
            .of(FAMILY)
            .rules(new InferNotNullFromAggregate())
            .thenPushDown()
            .build(),
        PassOrder.TIGHTEN_OUTER_JOINS
            .of(FAMILY)
            .rules(new TightenOuterJoin())
            .thenPushDown()
            .build(),
        PassOrder.BYPASS_NULL_KEYS
            .of(FAMILY)
            .order(HepMatchOrder.BOTTOM_UP)
            .rules(new BypassNullJoinKeys())
            .build());
  }
}
