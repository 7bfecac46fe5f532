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
        PassOrder.DELAY_EXPRESSIONS
            .of("expression")
            .order(HepMatchOrder.BOTTOM_UP)
            .rules(new ComputeAfterJoin())
            .build(),
        PassOrder.EXTRACT_FIELDS.of("expression").rules(new ExtractFieldsEarly()).build(),
        PassOrder.EXTRACT_FIELDS_AGAIN.of("expression").rules(new ExtractFieldsEarly()).build(),
        PassOrder.SHARE_EXPRESSIONS.of("expression").rules(new ComputeExpressionOnce()).build());
  }
}
