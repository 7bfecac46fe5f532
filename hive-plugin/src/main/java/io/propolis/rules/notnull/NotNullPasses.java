package io.propolis.rules.notnull;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.api.Phase;
import io.propolis.api.Place;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** The {@code not-null} family. */
public final class NotNullPasses implements PassProvider {
  private static final String FAMILY = "not-null";

  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        Pass.builder("infer-not-null", Place.in(Phase.NOT_NULL))
            .family(FAMILY)
            .rank(12)
            .rules(new InferNotNullFromAggregate())
            .thenPushDown()
            .build(),
        // After the passes that add filters, once those have sunk to the joins that stop them.
        Pass.builder("tighten-outer-joins", Place.in(Phase.NOT_NULL))
            .family(FAMILY)
            .rank(13)
            .rules(new TightenOuterJoin())
            .thenPushDown()
            .build(),
        // After join ordering, which a union would obstruct.
        Pass.builder("bypass-null-keys", Place.after(Phase.JOIN_ORDER))
            .family(FAMILY)
            .rank(10)
            .order(HepMatchOrder.BOTTOM_UP)
            .rules(new BypassNullJoinKeys())
            .build());
  }
}
