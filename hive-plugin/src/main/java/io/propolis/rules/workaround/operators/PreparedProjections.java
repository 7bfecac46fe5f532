package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.util.HashSet;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.parse.ParseContext;

/**
 * Lets {@code EXECUTE} merge two projections, of which a repaired plan has more. Hive then goes
 * through the plan's map joins, whose set it never makes for a prepared statement. The plan was
 * changed by an earlier statement, so this acts on every plan.
 */
public final class PreparedProjections extends Workaround {
  public PreparedProjections() {
    super(
        Scope.EVERY_PLAN,
        "EXECUTE fails when it merges two projections",
        JoinPoint.ql("optimizer.NonBlockingOpDeDupProc", "transform", Merging.class));
  }

  /** Gives the plan its set of map joins, if it has none. */
  public static void complete(ParseContext plan) {
    if (plan.getMapJoinOps() == null && acts(PreparedProjections.class)) {
      plan.setMapJoinOps(new HashSet<>());
    }
  }

  static final class Merging {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) ParseContext plan) {
      complete(plan);
    }
  }
}
