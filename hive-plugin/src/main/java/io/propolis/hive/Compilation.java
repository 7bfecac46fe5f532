package io.propolis.hive;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.common.ValidTxnList;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.DriverState;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.AuthorizationException;
import org.apache.hadoop.hive.ql.parse.ColumnAccessInfo;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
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

  private Compilation(Driver driver) {
    this.driver = driver;
    this.statement = new Statement(driver.getConf());
    this.snapshot = driver.getConf().get(ValidTxnList.VALID_TXNS_KEY);
  }

  /**
   * Starts a statement on this thread. Returns null for a compilation inside another, which belongs
   * to the outer statement: the retry, and the run inside EXPLAIN ANALYZE.
   */
  public static @Nullable Compilation open(Driver driver) {
    if (!Installer.isActive() || Statement.current().isPresent()) {
      return null;
    }
    Compilation compilation = new Compilation(driver);
    compilation.statement.bind();
    return compilation;
  }

  /** Ends the statement, and returns what the driver should throw, if anything. */
  public @Nullable Throwable close(
      @Nullable Throwable failure, String command, boolean resetTaskIds, boolean deferClose) {
    try {
      if (failure != null) {
        if (!deservesRetry(statement, failure)) {
          return failure;
        }
        statement.prepareRetry(failure);
        restoreSnapshot();
        driver.compile(command, resetTaskIds, deferClose);
      }
      publish();
      return null;
    } catch (CommandProcessorException e) {
      return e;
    } finally {
      Statement.unbind();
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
    return query + Statement.current().map(Statement::cacheKeySuffix).orElse("");
  }

  /** Completes the columns that Hive found in the final plan, before it authorizes them. */
  public static void columnsCollected(ColumnAccessInfo access) {
    Statement.current().ifPresent(statement -> statement.addRemovedColumns(access));
  }

  private static boolean deservesRetry(Statement statement, Throwable failure) {
    DriverState state = DriverState.getDriverState();
    return statement.mayRetry()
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
  private void restoreSnapshot() {
    if (snapshot == null) {
      driver.getConf().unset(ValidTxnList.VALID_TXNS_KEY);
    }
  }

  private void publish() {
    statement.record();
    for (Task<?> task : driver.getPlan().getRootTasks()) {
      if (task.getWork() instanceof ExplainWork) {
        ExplainWork work = (ExplainWork) task.getWork();
        if (work.isCbo() && work.getCboPlan() != null) {
          work.setCboPlan(statement.explain(work.getCboPlan(), work.isFormatted()));
        }
      }
    }
  }

  /** Returns whether Propolis has changed a plan of the statement that this thread compiles. */
  public static boolean hasChangedPlan() {
    return Statement.current().filter(Statement::hasChangedPlan).isPresent();
  }
}
