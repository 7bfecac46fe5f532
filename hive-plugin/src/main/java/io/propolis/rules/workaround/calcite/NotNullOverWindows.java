package io.propolis.rules.workaround.calcite;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * Before Hive pushes down an IS NOT NULL, it follows it through the projections below, to see if it
 * is needless. It cannot follow a window into another, yet goes on with the column numbers of the
 * upper projection. Where that fails, the filter stays in its place.
 */
public final class NotNullOverWindows extends Workaround {
  /** The pass that leads Hive there may be the first to change the plan. */
  public NotNullOverWindows() {
    super(
        Scope.EVERY_PLAN,
        "Hive fails to push IS NOT NULL towards a window over a window",
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveFilterProjectTransposeRule",
            "isRedundantIsNotNull",
            Search.class));
  }

  static final class Search {
    @Advice.OnMethodExit(onThrowable = IndexOutOfBoundsException.class)
    static void exit(
        @Advice.Return(readOnly = false) boolean stays,
        @Advice.Thrown(readOnly = false) @Nullable IndexOutOfBoundsException failure) {
      if (failure != null && acts(NotNullOverWindows.class)) {
        stays = true;
        failure = null;
      }
    }
  }
}
