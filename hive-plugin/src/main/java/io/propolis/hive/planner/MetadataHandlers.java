package io.propolis.hive.planner;

import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.hive.statement.Statement;
import io.propolis.weave.JoinPoint;
import io.propolis.weave.Patch;
import java.util.Arrays;
import java.util.List;
import net.bytebuddy.asm.Advice;
import org.apache.calcite.rel.metadata.JaninoRelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.jspecify.annotations.Nullable;

/**
 * Spares Hive compiling the same Java code several times for each statement. Calcite generates a
 * class for each kind of metadata, and caches it by the provider. {@code executeProgram} wraps the
 * provider anew each time, so it never finds that class. The wrappers add no handler of their own,
 * so the bare provider gives the same answers.
 */
public final class MetadataHandlers implements Patch {
  /** The provider of the program that Hive is setting up. */
  private static final class Pending {
    @Nullable RelMetadataProvider provider;
  }

  @Override
  public List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql(
            "parse.CalcitePlanner$CalcitePlannerAction",
            named("executeProgram").and(takesArguments(5)),
            Program.class),
        new JoinPoint(
            "org.apache.calcite.plan.RelOptCluster", named("setMetadataProvider"), Wrapped.class));
  }

  private static Pending pending() {
    return Statement.current()
        .map(it -> it.state(Pending.class, unused -> new Pending()))
        .orElseGet(Pending::new);
  }

  /** Hive is about to wrap this provider. */
  public static void starting(RelMetadataProvider provider) {
    pending().provider = provider;
  }

  /** Calcite has been given a provider for this thread. */
  public static void unwrap() {
    Pending pending = pending();
    if (pending.provider != null) {
      RelMetadataQuery.THREAD_PROVIDERS.set(JaninoRelMetadataProvider.of(pending.provider));
      pending.provider = null;
    }
  }

  static final class Program {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(2) RelMetadataProvider provider) {
      starting(provider);
    }
  }

  static final class Wrapped {
    @Advice.OnMethodExit
    static void exit() {
      unwrap();
    }
  }
}
