package io.propolis.rules.workaround.calcite;

import static net.bytebuddy.matcher.ElementMatchers.named;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMdUtil;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Answers with a guess where Calcite has no estimate, as for a table function, since Hive throws
 * without one. Calcite also mixes up the columns of a predicate that it takes below an aggregate,
 * and then trips over a field of what is no struct.
 */
public final class MissingEstimate extends Workaround {
  private static final String METADATA = "org.apache.calcite.rel.metadata.RelMetadataQuery";

  public MissingEstimate() {
    super(
        Scope.CHANGED_PLANS,
        "Hive fails where Calcite has no estimate for an operator",
        new JoinPoint(METADATA, named("getDistinctRowCount"), DistinctRows.class),
        new JoinPoint(METADATA, named("getSelectivity"), Selectivity.class));
  }

  static final class DistinctRows {
    @Advice.OnMethodExit(onThrowable = RuntimeException.class)
    static void exit(
        @Advice.This RelMetadataQuery metadata,
        @Advice.Argument(0) RelNode rel,
        @Advice.Return(readOnly = false) @Nullable Double rows,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      boolean tripped =
          failure instanceof NullPointerException || failure instanceof IllegalArgumentException;
      if (rows == null && (failure == null || tripped) && acts(MissingEstimate.class)) {
        failure = null;
        rows = metadata.getRowCount(rel);
      }
    }
  }

  static final class Selectivity {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(1) @Nullable RexNode predicate,
        @Advice.Return(readOnly = false) @Nullable Double fraction) {
      if (fraction == null && acts(MissingEstimate.class)) {
        fraction = RelMdUtil.guessSelectivity(predicate);
      }
    }
  }
}
