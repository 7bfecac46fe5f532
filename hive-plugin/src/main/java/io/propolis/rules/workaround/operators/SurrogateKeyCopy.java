package io.propolis.rules.workaround.operators;

import io.propolis.weave.JoinPoint;
import io.propolis.weave.Workaround;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFSurrogateKey;
import org.jspecify.annotations.Nullable;

/**
 * Lets a copy of {@code surrogate_key()} keep the statement's write id and its limits. Hive copies
 * the function when it merges two projections, of which a changed plan has more. The copy then
 * fails on its first row, and in every task but the first.
 */
public final class SurrogateKeyCopy extends Workaround {
  public SurrogateKeyCopy() {
    super(
        Scope.CHANGED_PLANS,
        "Hive's copy of surrogate_key() lacks the write id and the limits",
        JoinPoint.ql("exec.FunctionRegistry", "cloneGenericUDF", OnClone.class));
  }

  /** Hands the function's state on, which is all numbers. */
  public static void complete(@Nullable GenericUDF original, @Nullable GenericUDF copy) {
    if (original instanceof GenericUDFSurrogateKey && acts(SurrogateKeyCopy.class)) {
      try {
        for (Field field : GenericUDFSurrogateKey.class.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())) {
            field.setAccessible(true);
            field.set(copy, field.get(original));
          }
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot copy surrogate_key()", e);
      }
    }
  }

  static final class OnClone {
    @Advice.OnMethodExit
    static void exit(
        @Advice.Argument(0) @Nullable GenericUDF original,
        @Advice.Return @Nullable GenericUDF copy) {
      complete(original, copy);
    }
  }
}
