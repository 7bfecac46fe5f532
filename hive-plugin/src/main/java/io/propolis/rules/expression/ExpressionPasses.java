package io.propolis.rules.expression;

import io.propolis.api.Pass;
import io.propolis.api.PassProvider;
import io.propolis.rules.common.PassOrder;
import java.util.Collections;
import java.util.List;

/** The {@code expression} family. */
public final class ExpressionPasses implements PassProvider {
  @Override
  public List<Pass> passes() {
    return Collections.singletonList(
        PassOrder.SHARE_EXPRESSIONS.of("expression").rules(new ComputeExpressionOnce()).build());
  }
}
