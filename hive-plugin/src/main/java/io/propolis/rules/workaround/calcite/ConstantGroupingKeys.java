package io.propolis.rules.workaround.calcite;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The field trimmer replaces grouping keys by TRUE if all are literals and one is unused. It counts
 * on the uses of the others having been folded away.
 */
public final class ConstantGroupingKeys extends Workaround {
  public ConstantGroupingKeys() {
    super(
        Scope.CHANGED_PLANS,
        "Hive replaces literal grouping keys by TRUE although they are in use",
        JoinPoint.ql(
            "optimizer.calcite.rules.HiveRelFieldTrimmer",
            "rewriteGBConstantKeys",
            Trimming.class));
  }

  static final class Trimming {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) Aggregate aggregate,
        @Advice.Argument(1) ImmutableBitSet used,
        @Advice.Return(readOnly = false) Aggregate trimmed) {
      if (!trimmed.equals(aggregate)
          && used.intersects(ImmutableBitSet.range(aggregate.getGroupCount()))
          && acts(ConstantGroupingKeys.class)) {
        trimmed = aggregate;
      }
    }
  }
}
