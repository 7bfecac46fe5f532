package io.propolis.rules.workaround.sharedwork;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.jspecify.annotations.Nullable;

/**
 * Shared work may send two inputs from one vertex to another, and one of them is then shuffled
 * again by the names of its columns. A constant may have no name. Hive takes an exception to mean
 * that the input cannot be shuffled again, and shares less.
 */
public final class NamelessShuffleKey extends Workaround {
  public NamelessShuffleKey() {
    super(
        Scope.CHANGED_PLANS,
        "Hive's shared work shuffles again by a constant that has no name",
        JoinPoint.ql("optimizer.ParallelEdgeFixer", "extractColumnName", Naming.class));
  }

  static final class Naming {
    @Advice.OnMethodExit
    static void exit(@Advice.Return @Nullable String name) throws SemanticException {
      if (name == null && acts(NamelessShuffleKey.class)) {
        throw new SemanticException("a constant has no column name");
      }
    }
  }
}
