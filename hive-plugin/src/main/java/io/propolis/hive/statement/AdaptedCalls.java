package io.propolis.hive.statement;

import io.propolis.weave.JoinPoint;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;

/**
 * The calls for which the vectorizer is to find no class. It then has {@code VectorUDFAdaptor}
 * compute each by its row-mode function, and the rest of the vertex stays vectorized.
 */
public final class AdaptedCalls {
  /** Each call has an instance of its function. */
  private final Set<GenericUDF> functions = Collections.newSetFromMap(new IdentityHashMap<>());

  private AdaptedCalls() {}

  public static JoinPoint joinPoint() {
    return JoinPoint.ql(
        "exec.vector.VectorizationContext", "getGenericUdfVectorExpression", Choice.class);
  }

  private static Optional<AdaptedCalls> current() {
    return Statement.current()
        .map(it -> it.state(AdaptedCalls.class, unused -> new AdaptedCalls()));
  }

  public static void add(GenericUDF function) {
    current().ifPresent(calls -> calls.functions.add(function));
  }

  public static boolean has(GenericUDF function) {
    return current().filter(calls -> calls.functions.contains(function)).isPresent();
  }

  static final class Choice {
    @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
    static boolean enter(@Advice.Argument(0) GenericUDF function) {
      return has(function);
    }
  }
}
