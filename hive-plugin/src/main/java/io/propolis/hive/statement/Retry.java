package io.propolis.hive.statement;

import io.propolis.report.Failure;
import io.propolis.weave.Installer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.DriverState;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.hooks.WriteEntity;
import org.apache.hadoop.hive.ql.lockmgr.HiveTxnManager;
import org.apache.hadoop.hive.ql.metadata.HiveStorageHandler;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.reexec.IReExecutionPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Has Hive run a rewritten statement once more, without rewrites, if a vertex of it fails. One
 * instance serves one statement.
 *
 * <p>It joins Hive's re-execution strategies, so that {@code hive.query.reexecution.enabled} holds,
 * but tries again by itself and hides the failure from the others. They would plan the next run
 * from the failed one's row counts, store those for the whole server, and use up the one
 * re-execution that stock Hive's plan is due.
 */
public final class Retry implements IReExecutionPlugin {
  /** The statements to try again, from their failure hook until their run has ended. */
  private static final Map<Driver, String> DUE = Collections.synchronizedMap(new WeakHashMap<>());

  /** The way out for the latest compilation, if it may be tried again. */
  private @Nullable Fallback possible;

  private boolean isRewritten;
  private boolean isJarRefused;
  private @Nullable Fallback taken;
  private @Nullable Failure failure;
  private String command = "";

  private Retry() {}

  /** Returns a driver's strategies with this one first, so that its hook runs before theirs. */
  public static List<IReExecutionPlugin> addTo(List<IReExecutionPlugin> strategies) {
    List<IReExecutionPlugin> all = new ArrayList<>(strategies);
    if (Installer.isActive()) {
      all.add(0, new Retry());
    }
    return all;
  }

  /** Returns whether the run that has just failed is to be followed by a second try. */
  public static boolean isDue(Driver driver) {
    return DUE.containsKey(driver);
  }

  /** Compiles and runs the statement again. Hive has rolled back and cleaned up by now. */
  public static CommandProcessorResponse runAgain(Driver driver) throws CommandProcessorException {
    driver.getQueryState().getLineageState().clear();
    driver.compileAndRespond(DUE.remove(driver));
    return driver.run();
  }

  @Override
  public void initialize(Driver driver) {
    driver.getHookRunner().addLifeTimeHook(new Compilations());
    ExecuteWithHookContext onFailure = context -> failed(driver, context);
    driver.getHookRunner().addOnFailureHook(onFailure);
  }

  private void failed(Driver driver, HookContext context) {
    Throwable cause = context.getException();
    DriverState state = DriverState.getDriverState();
    // This text is how Hive itself tells a failed DAG from one that was killed.
    if (possible != null
        && cause != null
        && ((isRewritten && String.valueOf(cause.getMessage()).contains("Vertex failed,"))
            || OperatorJar.isNamedIn(cause))
        && !(state != null && state.isAborted())
        && driver.getConf().getInt("hive.query.reexecution.max.count", 1) > 0
        && hasLeftNothing(driver, context)) {
      taken = possible;
      isJarRefused = OperatorJar.isNamedIn(cause);
      failure = Failure.ofRun(possible.rewrites, cause);
      DUE.put(driver, command);
      context.setException(null);
    }
  }

  private static boolean hasLeftNothing(Driver driver, HookContext context) {
    HiveTxnManager transactions = driver.getQueryState().getTxnManager();
    if (transactions != null
        && transactions.isTxnOpen()
        && !transactions.isImplicitTransactionOpen(driver.getContext())) {
      return false;
    }
    boolean writes = false;
    for (WriteEntity output : context.getOutputs()) {
      writes |= !output.isTempURI();
      if (output.getTable() != null && takesRowsAtOnce(output.getTable().getStorageHandler())) {
        return false;
      }
    }
    return !writes || hasOnlyComputed(driver.getPlan().getRootTasks(), new HashSet<>());
  }

  /** HBase, Kafka and JDBC keep what a failed task has sent. Iceberg commits when all is done. */
  private static boolean takesRowsAtOnce(@Nullable HiveStorageHandler handler) {
    return handler != null && !handler.areSnapshotsSupported();
  }

  /** Returns whether no task has started that moves files or changes the metastore. */
  private static boolean hasOnlyComputed(@Nullable List<Task<?>> tasks, Set<Task<?>> seen) {
    return tasks == null
        || tasks.stream()
            .filter(seen::add)
            .allMatch(
                task ->
                    (task instanceof TezTask || !task.started())
                        && hasOnlyComputed(task.getDependentTasks(), seen));
  }

  /** Runs on the compiling thread, and so can reach the statement. */
  private final class Compilations implements QueryLifeTimeHook {
    @Override
    public void beforeCompile(QueryLifeTimeHookContext context) {
      Optional.ofNullable(failure)
          .ifPresent(cause -> Statement.current().ifPresent(it -> it.forgoRewrites(cause)));
      if (isJarRefused) {
        Statement.current().ifPresent(Statement::forgoOwnClasses);
      }
    }

    @Override
    public void afterCompile(QueryLifeTimeHookContext context, boolean hasError) {
      isRewritten = Statement.current().filter(Statement::mayRetry).isPresent();
      possible =
          Statement.current()
              .filter(it -> isRewritten || it.mayRetryWithoutJar())
              .map(Fallback::new)
              .orElse(null);
      command = Statement.current().map(Statement::command).orElse("");
    }

    @Override
    public void beforeExecution(QueryLifeTimeHookContext context) {}

    @Override
    public void afterExecution(QueryLifeTimeHookContext context, boolean hasError) {
      if (taken != null && !hasError) {
        taken.succeeded();
        taken = null;
      }
    }
  }
}
