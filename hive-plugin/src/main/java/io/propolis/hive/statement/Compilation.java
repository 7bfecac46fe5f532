package io.propolis.hive.statement;

import io.propolis.report.Failure;
import io.propolis.weave.Installer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.common.ValidTxnList;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.DriverState;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.AuthorizationException;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;
import org.apache.hadoop.hive.ql.parse.ParseContext;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.reexec.ReCompileException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code Driver.compile}. If Hive fails on a plan that a rewrite changed, the statement
 * is compiled once more without rewrites. On success, the report goes to EXPLAIN, the log and the
 * metrics.
 */
public final class Compilation {
  /** The response code of Hive's older authorization, which comes without a cause. */
  private static final int FORBIDDEN = 403;

  private final Driver driver;
  private final Statement statement;
  private final @Nullable String snapshot;
  private final long startedAt = System.nanoTime();

  private Compilation(Driver driver, String command) {
    this.driver = driver;
    this.statement =
        new Statement(
            driver.getConf(),
            command,
            () -> Optional.ofNullable(driver.getContext()).map(Context::getCmd).orElse(""),
            own -> StockAnalysis.of(driver.getContext().getCmd(), driver.getQueryState(), own));
    this.snapshot = driver.getConf().get(ValidTxnList.VALID_TXNS_KEY);
  }

  /**
   * Starts a statement on this thread. Returns null for a compilation inside another, which belongs
   * to the outer statement: the retry, and the run inside EXPLAIN ANALYZE.
   */
  public static @Nullable Compilation open(Driver driver, String command) {
    if (!Installer.isActive() || Statement.current().isPresent()) {
      return null;
    }
    Compilation compilation = new Compilation(driver, command);
    compilation.statement.bind();
    return compilation;
  }

  /** Ends the statement, and returns what the driver should throw, if anything. */
  public @Nullable Throwable close(
      @Nullable Throwable first, boolean resetTaskIds, boolean deferClose) {
    try {
      Throwable failure = afterUnsharing(first, resetTaskIds, deferClose);
      if (failure != null) {
        if (!deservesRetry(statement, failure)) {
          return failure;
        }
        Fallback fallback = new Fallback(statement);
        List<String> rules = fallback.rewrites;
        statement.forgoRewrites(
            withdrawal(failure)
                .map(reason -> Failure.ofWithdrawal(rules, String.valueOf(reason.getMessage())))
                .orElseGet(() -> Failure.ofCompilation(rules, failure)));
        compileAgain(resetTaskIds, deferClose);
        if (!withdrawal(failure).isPresent()) {
          fallback.succeeded();
        }
      }
      publish();
      return null;
    } catch (CommandProcessorException e) {
      return e;
    } finally {
      Statement.unbind();
    }
  }

  /**
   * Compiles without shared joins if only those were withdrawn. Returns the failure that is left.
   */
  private @Nullable Throwable afterUnsharing(
      @Nullable Throwable failure, boolean resetTaskIds, boolean deferClose) {
    if (failure == null
        || !withdrawal(failure).filter(it -> it.sparesOthers).isPresent()
        || !deservesRetry(statement, failure)) {
      return failure;
    }
    statement.forgoSharedJoins();
    try {
      compileAgain(resetTaskIds, deferClose);
      return null;
    } catch (CommandProcessorException | RuntimeException | AssertionError | StackOverflowError e) {
      return e;
    }
  }

  /** Keeps a failure that the retry will make good from being shown to the user as "FAILED". */
  public static void beforeErrorIsPrinted(Exception failure) throws CommandProcessorException {
    if (Statement.current().filter(statement -> deservesRetry(statement, failure)).isPresent()) {
      throw new CommandProcessorException(failure);
    }
  }

  /** Returns the text under which Hive's results cache files this statement's rows. */
  public static String cacheKey(String query) {
    return query + Statement.current().map(Statement::gate).map(CacheKey::suffix).orElse("");
  }

  /** Returns the columns that Hive has noted before it looks at the final plan. */
  public static Map<String, List<String>> columnsNoted(@Nullable ColumnAccessInfo access) {
    return access == null ? Collections.emptyMap() : access.getTableToColumnAccessMap();
  }

  /** Completes the columns that Hive found in the final plan, before it authorizes them. */
  public static void columnsCollected(
      ParseContext plan, Map<String, List<String>> noted, ColumnAccessInfo access) {
    if (plan.getConf().getBoolean("hive.security.authorization.enabled", false)
        && !plan.getContext().isExplainSkipExecution()) {
      finalPlan().ifPresent(changed -> changed.authorize(noted, access));
    }
  }

  /** Hive has derived the lineage of a plan, if the session asks for that. */
  public static void lineageComputed(ParseContext plan) {
    Optional<Statement> statement = Statement.active();
    if (statement.isPresent()) {
      List<Lineage> lineages = statement.get().lineages();
      Lineage lineage = new Lineage(plan);
      lineages.add(lineage);
      // A repair of values may have changed the keys of the operators.
      if ((statement.get().hasChangedPlan() || statement.get().isGuarded())
          && lineage.isKnown()
          && !plan.getContext().isExplainSkipExecution()) {
        statement
            .get()
            .stock()
            .filter(stock -> stock.lineages.size() >= lineages.size())
            .ifPresent(stock -> lineage.replaceWith(stock.lineages.get(lineages.size() - 1)));
      }
    }
  }

  /** Returns whether Hive must keep the aliases of the plan that it is translating. */
  public static boolean hasNamedResults() {
    return finalPlan().filter(FinalPlan::hasNamedResults).isPresent();
  }

  /**
   * Hive has made a query's operators, or has failed to. Returns what it should throw: not its
   * request to compile without CBO where a repair has failed, since no repair runs there.
   */
  public static @Nullable Throwable translated(
      @Nullable Operator<?> sink, @Nullable Throwable failure) {
    if (sink != null) {
      finalPlan().ifPresent(changed -> changed.translated(sink));
    }
    return failure instanceof ReCompileException
        ? Statement.current()
            .<Throwable>flatMap(it -> it.gate().fatalFailure().map(e -> e))
            .orElse(failure)
        : failure;
  }

  private static Optional<FinalPlan> finalPlan() {
    return Statement.current().flatMap(Statement::finalPlan);
  }

  private static Optional<Withdrawal> withdrawal(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .filter(Withdrawal.class::isInstance)
        .map(Withdrawal.class::cast)
        .findFirst();
  }

  private static boolean deservesRetry(Statement statement, Throwable failure) {
    DriverState state = DriverState.getDriverState();
    return (statement.mayRetry() || withdrawal(failure).isPresent())
        && !(state != null && state.isAborted())
        && ExceptionUtils.getThrowableList(failure).stream().noneMatch(Compilation::isRefusal);
  }

  private static boolean isRefusal(Throwable failure) {
    return failure instanceof HiveAccessControlException
        || failure instanceof AuthorizationException
        || (failure instanceof CommandProcessorException
            && ((CommandProcessorException) failure).getResponseCode() == FORBIDDEN);
  }

  /**
   * The transaction stays open, and Hive takes its snapshot anew, as when it recompiles by itself.
   */
  private void compileAgain(boolean resetTaskIds, boolean deferClose)
      throws CommandProcessorException {
    if (snapshot == null) {
      driver.getConf().unset(ValidTxnList.VALID_TXNS_KEY);
    }
    driver.getQueryState().getLineageState().clear();
    driver.compile(statement.command(), resetTaskIds, deferClose);
  }

  private void publish() {
    boolean onlyExplained = false;
    for (Task<?> task : driver.getPlan().getRootTasks()) {
      if (task.getWork() instanceof ExplainWork) {
        onlyExplained = true;
        ExplainWork work = (ExplainWork) task.getWork();
        if (work.isCbo()) {
          explain(work);
        }
      }
    }
    statement.record(onlyExplained);
    RunLog.compiled(
        driver, onlyExplained ? null : statement.runReport(System.nanoTime() - startedAt));
  }

  /** A statement that Hive plans without CBO has no plan to show, but may have been repaired. */
  private void explain(ExplainWork work) {
    ParseContext parsed = work.getParseContext();
    if (parsed != null
        && parsed.getQueryProperties() != null
        && parsed.getQueryProperties().hasMultiDestQuery()
        && !parsed.getContext().getIsUpdateDeleteMerge()) {
      statement.noteMultiInsert();
    }
    String none = work.isFormatted() ? "{\n  \"rels\": []\n}" : "(none)\n";
    String plan = work.getCboPlan() == null ? none : work.getCboPlan();
    String reported = statement.explain(plan, work.isFormatted());
    if (!reported.equals(plan)) {
      work.setCboPlan(reported);
    }
  }
}
