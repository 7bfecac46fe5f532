package io.propolis.hive;

import net.bytebuddy.asm.Advice;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.jspecify.annotations.Nullable;

/**
 * The code that is copied into Hive's driver. It runs as part of Hive's classes, so it only hands
 * over to public methods of {@link Compilation}.
 */
// Assigning to a parameter is how advice replaces an argument or an exception.
@SuppressWarnings({"UnusedVariable", "UnusedMethod"})
final class StatementAdvice {
  private StatementAdvice() {}

  static final class Compile {
    @Advice.OnMethodEnter
    static @Nullable Compilation enter(@Advice.This Driver driver) {
      return Compilation.open(driver);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable Compilation compilation,
        @Advice.Argument(0) String command,
        @Advice.Argument(1) boolean resetTaskIds,
        @Advice.Argument(2) boolean deferClose,
        @Advice.Thrown(readOnly = false) @Nullable Throwable failure) {
      if (compilation != null) {
        failure = compilation.close(failure, command, resetTaskIds, deferClose);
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
    @Advice.OnMethodExit
    static void exit(@Advice.Return ColumnAccessInfo access) {
      Compilation.columnsCollected(access);
    }
  }

  static final class CacheKey {
    @Advice.OnMethodEnter
    static void enter(@Advice.Argument(value = 0, readOnly = false) String query) {
      query = Compilation.cacheKey(query);
    }
  }
}
