package io.propolis.hive;

import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMdUtil;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The code that is copied into Calcite's metadata query, to guess where that has no estimate. */
// Assigning to a parameter is how advice replaces a result.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
final class EstimateAdvice {
  private EstimateAdvice() {}

  static final class DistinctRows {
    @Advice.OnMethodExit
    static void exit(
        @Advice.This RelMetadataQuery metadata,
        @Advice.Argument(0) RelNode rel,
        @Advice.Return(readOnly = false) @Nullable Double rows) {
      if (rows == null && Planning.current().needsEveryEstimate()) {
        rows = metadata.getRowCount(rel);
      }
    }
  }

  static final class Selectivity {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) @Nullable RexNode predicate,
        @Advice.Return(readOnly = false) @Nullable Double fraction) {
      if (fraction == null && Planning.current().needsEveryEstimate()) {
        fraction = RelMdUtil.guessSelectivity(predicate);
      }
    }
  }
}
