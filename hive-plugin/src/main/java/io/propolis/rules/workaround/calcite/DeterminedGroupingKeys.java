package io.propolis.rules.workaround.calcite;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The field trimmer drops unused grouping keys that a primary key determines. It takes a key's
 * place in the input for its place in the output, which holds only if the keys come first.
 */
public final class DeterminedGroupingKeys extends Workaround {
  public DeterminedGroupingKeys() {
    super(
        Scope.CHANGED_PLANS,
        "Hive drops the wrong grouping keys beside a primary key",
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveRelFieldTrimmer", "generateNewGroupset", Trimming.class));
  }

  static final class Trimming {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Return(readOnly = false) ImmutableBitSet keys) {
      if (aggregate.getGroupSet().length() > aggregate.getGroupCount()
          && !keys.equals(aggregate.getGroupSet())
          && acts(DeterminedGroupingKeys.class)) {
        keys = aggregate.getGroupSet();
      }
    }
  }
}
