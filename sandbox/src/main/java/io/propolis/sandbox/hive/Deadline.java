package io.propolis.sandbox.hive;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.jspecify.annotations.Nullable;

/**
 * Enforces {@code hive.query.timeout.seconds}, which Hive leaves to HiveServer2.
 *
 * <p>Closing the driver does not end rules that undo each other for ever, as some of stock Hive's
 * do. But their planner asks its logger at every step, so a log filter can throw it out.
 */
final class Deadline extends AbstractFilter {
  private final Thread owner = Thread.currentThread();
  private final LoggerContext logging = LoggerContext.getContext(false);
  private final CompletableFuture<?> alarm;
  private boolean lifted;

  /** Starts the clock for this thread's statement. Zero seconds mean no limit. */
  Deadline(IDriver driver, long seconds) {
    alarm =
        seconds > 0
            ? CompletableFuture.runAsync(
                () -> cancel(driver), CompletableFuture.delayedExecutor(seconds, TimeUnit.SECONDS))
            : CompletableFuture.completedFuture(null);
  }

  private void cancel(IDriver driver) {
    synchronized (this) {
      if (lifted) {
        return;
      }
      logging.addFilter(this);
    }
    driver.close();
  }

  synchronized void lift() {
    lifted = true;
    alarm.cancel(false);
    logging.removeFilter(this);
  }

  @Override
  public Result filter(
      Logger logger,
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      Object... arguments) {
    if (Thread.currentThread().equals(owner)
        && logger.getName().equals(RelOptPlanner.class.getName())) {
      throw new CancellationException("Planning took longer than hive.query.timeout.seconds");
    }
    return Result.NEUTRAL;
  }
}
