package io.propolis.hive.planner;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.api.CallReviser;
import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.jspecify.annotations.Nullable;

/** Shows each call that Hive vectorizes to the revisers that rules have given its vertex. */
public final class RevisedCalls {
  private static final String DISPATCHER = "optimizer.physical.Vectorizer$VectorizationDispatcher";

  private final IdentityHashMap<BaseWork, List<CallReviser>> revisers = new IdentityHashMap<>();
  private @Nullable BaseWork vertex;

  private RevisedCalls() {}

  public static List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql(DISPATCHER, "convertMapWork", Work.class),
        JoinPoint.ql(DISPATCHER, "convertReduceWork", Work.class),
        JoinPoint.ql(
            "exec.vector.VectorizationContext",
            named("getVectorExpression").and(takesArguments(2)),
            Built.class));
  }

  static RevisedCalls in(Statement statement) {
    return statement.state(RevisedCalls.class, unused -> new RevisedCalls());
  }

  private static Optional<RevisedCalls> current() {
    return Statement.active().map(RevisedCalls::in);
  }

  void add(BaseWork work, CallReviser reviser) {
    revisers.computeIfAbsent(work, unused -> new ArrayList<>()).add(reviser);
  }

  /** The vectorizer turns to a vertex, or has finished one. */
  public static void turnTo(@Nullable BaseWork work) {
    current().ifPresent(calls -> calls.vertex = work);
  }

  /** Returns what is to run for an expression. */
  public static VectorExpression revised(
      VectorizationContext context, ExprNodeDesc expression, VectorExpression built)
      throws HiveException {
    VectorExpression result = built;
    if (expression instanceof ExprNodeGenericFuncDesc) {
      for (CallReviser reviser :
          current().map(it -> it.revisers.get(it.vertex)).orElse(Collections.emptyList())) {
        result = reviser.revise(context, (ExprNodeGenericFuncDesc) expression, result);
      }
    }
    return result;
  }

  static final class Work {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) BaseWork work) {
      turnTo(work);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit() {
      turnTo(null);
    }
  }

  static final class Built {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This VectorizationContext context,
        @Advice.Argument(0) ExprNodeDesc expression,
        @Advice.Return(readOnly = false) VectorExpression built)
        throws HiveException {
      built = revised(context, expression, built);
    }
  }
}
