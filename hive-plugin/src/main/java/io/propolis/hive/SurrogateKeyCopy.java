package io.propolis.hive;

import java.lang.reflect.Field;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFSurrogateKey;
import org.jspecify.annotations.Nullable;

/**
 * Lets a copy of {@code surrogate_key()} keep the statement's write id. Hive copies the function
 * when it merges two projections, of which a changed plan has more, and the copy then fails on its
 * first row.
 */
public final class SurrogateKeyCopy {
  private SurrogateKeyCopy() {}

  /** Hands the write id on, if the function has one. */
  public static void complete(@Nullable GenericUDF original, @Nullable GenericUDF copy) {
    if (original instanceof GenericUDFSurrogateKey && Compilation.hasChangedPlan()) {
      try {
        // The setter works only once the function has seen its arguments.
        Field writeId = GenericUDFSurrogateKey.class.getDeclaredField("writeId");
        writeId.setAccessible(true);
        writeId.set(copy, writeId.get(original));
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
