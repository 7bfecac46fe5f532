package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.OptimizeTezProcContext;

/**
 * From 4.1 on, Hive shuffles the input of very large grouping sets once more. It looks for the key
 * in the input's map of columns, and fails on an operator that has none, such as a union. That
 * shuffle is only meant to save time, so such a statement goes without it.
 */
public final class GroupingSetsOfUnion extends Workaround {
  private static final String THRESHOLD = "hive.optimize.grouping.set.threshold";

  public GroupingSetsOfUnion() {
    super(
        Scope.CHANGED_PLANS,
        "Hive fails on very large grouping sets directly above a union",
        JoinPoint.ql("parse.TezCompiler", "runStatsDependentOptimizations", Optimizing.class));
  }

  /** Switches that shuffle off if it would fail, and returns what switches it on again. */
  public static Runnable avoid(OptimizeTezProcContext context) {
    HiveConf conf = context.parseContext.getConf();
    long threshold = conf.getLong(THRESHOLD, 0);
    if (threshold <= 0
        || context.parseContext.getAllOps().stream().noneMatch(it -> isEndangered(it, threshold))
        || !acts(GroupingSetsOfUnion.class)) {
      return () -> {};
    }
    conf.setLong(THRESHOLD, -1);
    return () -> conf.setLong(THRESHOLD, threshold);
  }

  private static boolean isEndangered(Operator<?> operator, long threshold) {
    return operator instanceof GroupByOperator
        && ((GroupByOperator) operator).getConf().isGroupingSetsPresent()
        && operator.getStatistics() != null
        && operator.getStatistics().getNumRows() >= threshold
        && operator.getParentOperators().get(0).getColumnExprMap() == null;
  }

  static final class Optimizing {
    @Advice.OnMethodEnter
    static Runnable enter(@Advice.Argument(0) OptimizeTezProcContext context) {
      return avoid(context);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(@Advice.Enter Runnable restore) {
      restore.run();
    }
  }
}
