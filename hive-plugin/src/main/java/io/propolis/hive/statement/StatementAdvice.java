package io.propolis.hive.statement;

import static net.bytebuddy.matcher.ElementMatchers.isConstructor;
import static net.bytebuddy.matcher.ElementMatchers.named;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;
import static net.bytebuddy.matcher.ElementMatchers.takesArguments;

import io.propolis.weave.JoinPoint;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.reexec.IReExecutionPlugin;
import org.jspecify.annotations.Nullable;

/**
 * The code that is copied into Hive's driver. It runs as part of Hive's classes, so it only hands
 * over to public methods of {@link Compilation}.
 */
public final class StatementAdvice {
  private StatementAdvice() {}

  public static List<JoinPoint> joinPoints() {
    return Arrays.asList(
        JoinPoint.ql("Driver", named("compile").and(takesArguments(3)), Compile.class),
        JoinPoint.ql("Driver", named("run").and(takesArguments(0)), Run.class),
        JoinPoint.ql("Compiler", "handleException", HandleException.class),
        JoinPoint.ql("reexec.ReExecDriver", isConstructor(), Strategies.class),
        JoinPoint.ql(
            "cache.results.QueryResultsCache$LookupInfo",
            isConstructor().and(takesArgument(0, String.class)),
            Lookup.class),
        JoinPoint.ql("parse.CalcitePlanner", "genOPTree", Operators.class),
        JoinPoint.ql(
            "optimizer.calcite.translator.ASTConverter",
            named("convert").and(takesArgument(0, named("org.apache.calcite.rel.RelNode"))),
            Ast.class),
        JoinPoint.ql("optimizer.lineage.Generator", "transform", LineageComputed.class),
        JoinPoint.ql("parse.SemanticAnalyzer", "recommendName", RecommendedName.class),
        JoinPoint.ql("parse.ColumnAccessAnalyzer", "analyzeColumnAccess", ColumnAccess.class));
  }

  static final class Compile {
    @Advice.OnMethodEnter
    static @Nullable Compilation enter(
        @Advice.This Driver driver, @Advice.Argument(0) String command) {
      return Compilation.open(driver, command);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable Compilation compilation,
        @Advice.Argument(1) boolean resetTaskIds,
        @Advice.Argument(2) boolean deferClose,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (compilation != null) {
        failure = compilation.close(failure, resetTaskIds, deferClose);
      }
    }
  }

  static final class Run {
    @Advice.OnMethodExit(onThrowable = CommandProcessorException.class)
    static void exit(
        @Advice.This Driver driver,
        @Advice.Return(readOnly = false) @Nullable CommandProcessorResponse response,
        @Advice.Thrown(readOnly = false) @Nullable CommandProcessorException failure)
        throws CommandProcessorException {
      if (failure != null && Retry.isDue(driver)) {
        response = Retry.runAgain(driver);
        failure = null;
      }
    }
  }

  static final class HandleException {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(0) Exception failure) throws CommandProcessorException {
      Compilation.beforeErrorIsPrinted(failure);
    }
  }

  static final class ColumnAccess {
    @Advice.OnMethodEnter
    static Map<String, List<String>> enter(@Advice.Argument(0) @Nullable ColumnAccessInfo access) {
      return Compilation.columnsNoted(access);
    }

    @Advice.OnMethodExit
    static void exit(
        @Advice.FieldValue("pGraphContext") ParseContext plan,
        @Advice.Enter Map<String, List<String>> noted,
        @Advice.Return ColumnAccessInfo access) {
      Compilation.columnsCollected(plan, noted, access);
    }
  }

  static final class Ast {
    @Advice.OnMethodExit
    static void exit(@Advice.Return ASTNode query) {
      UnionBarrier.spellOut(query);
    }
  }

  static final class LineageComputed {
    @Advice.OnMethodExit
    static void exit(@Advice.Argument(0) ParseContext plan) {
      Compilation.lineageComputed(plan);
    }
  }

  static final class RecommendedName {
    @Advice.OnMethodExit
    static void exit(@Advice.Return(readOnly = false) @Nullable String name) {
      if (name != null && Compilation.hasNamedResults()) {
        name = null;
      }
    }
  }

  static final class Operators {
    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.Return @Nullable Operator<?> sink,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      failure = Compilation.translated(sink, failure);
    }
  }

  static final class Strategies {
    @Advice.OnMethodEnter
    static void enter(
        @Advice.Argument(value = 2, readOnly = false) List<IReExecutionPlugin> strategies) {
      strategies = Retry.addTo(strategies);
    }
  }

  static final class Lookup {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) String query) {
      query = Compilation.cacheKey(query);
    }
  }
}
