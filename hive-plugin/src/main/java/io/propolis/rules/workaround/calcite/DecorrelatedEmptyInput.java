package io.propolis.rules.workaround.calcite;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner.Typing;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.hive.ql.optimizer.calcite.rules.HiveRelDecorrelator;
import org.jspecify.annotations.Nullable;

/**
 * {@code HiveRelDecorrelator} returns null for an empty {@code Values}, and then leaves every
 * subquery of the plan correlated. This sends {@code Values} to the generic {@code
 * decorrelateRel(RelNode)}, which handles it correctly.
 */
public final class DecorrelatedEmptyInput extends Workaround {
  public DecorrelatedEmptyInput() {
    super(
        Scope.CHANGED_PLANS,
        "Hive leaves every subquery correlated if one input is proven empty",
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveRelDecorrelator",
            named("decorrelateRel")
                .and(takesArgument(0, named("org.apache.calcite.rel.core.Values"))),
            Decorrelation.class));
  }

  static final class Decorrelation {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This HiveRelDecorrelator decorrelator,
        @Advice.Argument(0) RelNode values,
        @Advice.Return(readOnly = false, typing = Typing.DYNAMIC) @Nullable Object frame) {
      if (frame == null && acts(DecorrelatedEmptyInput.class)) {
        frame = decorrelator.decorrelateRel(values);
      }
    }
  }
}
