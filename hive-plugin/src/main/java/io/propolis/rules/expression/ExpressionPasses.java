package io.propolis.rules.expression;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.plan.hep.HepMatchOrder;

/** The {@code expression} family. */
public final class ExpressionPasses implements PassProvider {
  @Override
  public List<Pass> passes() {
    return Arrays.asList(
        PassOrder.UNROLL_EXPLODES
            .of("expression")
            .rules(new UnrollExplode())
            .thenPushDown()
            .build(),
        PassOrder.DELAY_EXPRESSIONS
            .of("expression")
            .order(HepMatchOrder.BOTTOM_UP)
            .rules(new ComputeAfterJoin())
            .build(),
        PassOrder.SHARE_EXPRESSIONS.of("expression").rules(new ComputeExpressionOnce()).build());
  }
}
