package io.propolis.hive.sample;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.com.google.common.cache.Cache;
import org.apache.hive.com.google.common.cache.CacheBuilder;
import org.apache.hive.com.google.common.util.concurrent.ThreadFactoryBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one statement's reads on other threads, as its user, and stops waiting at its deadline. The
 * compiling thread may hold a lock that every session needs.
 */
final class Worker {
  private static final int MOST_THREADS = 16;

  private static final ExecutorService THREADS =
      new ThreadPoolExecutor(
          0,
          MOST_THREADS,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("propolis-sample-%d").build());

  /**
   * The work that passed a deadline, by what it waits for. Until it ends, or for a minute, no other
   * statement waits for the same.
   */
  private static final Cache<String, Future<?>> OVERDUE =
      CacheBuilder.newBuilder().expireAfterWrite(1, TimeUnit.MINUTES).build();

  /** The nanoseconds that all statements have waited. */
  static final LongAdder WAITED = new LongAdder();

  private static final Logger LOG = LoggerFactory.getLogger("io.propolis");

  private final UserGroupInformation user;
  private long nanosLeft;

  Worker(UserGroupInformation user, int seconds) {
    this.user = user;
    this.nanosLeft = TimeUnit.SECONDS.toNanos(seconds);
  }

  /**
   * Work that is late goes on, within the budget that it was given, and may yet fill the cache.
   *
   * @param resource what it may hang on: a file system, or the processor
   */
  <T> T run(String resource, PrivilegedExceptionAction<T> work) throws Unavailable {
    Future<?> overdue = OVERDUE.getIfPresent(resource);
    if (overdue != null && !overdue.isDone()) {
      throw new Unavailable(resource + " has yet to answer an earlier request");
    }
    if (nanosLeft <= 0) {
      throw late();
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    FutureTask<T> task = new FutureTask<>(() -> as(user, loader, work));
    long start = System.nanoTime();
    try {
      THREADS.execute(task);
      return task.get(nanosLeft, TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      OVERDUE.put(resource, task);
      LOG.warn("Propolis plans without some estimates, since {} was too slow", resource);
      throw late();
    } catch (RejectedExecutionException e) {
      throw new Unavailable("all threads for sampling are busy");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Unavailable("the statement was cancelled");
    } catch (ExecutionException e) {
      throw Unavailable.of(
          ExceptionUtils.getThrowableList(e).stream()
              .filter(Unavailable.class::isInstance)
              .findFirst()
              .orElseGet(() -> ExceptionUtils.getRootCause(e)));
    } finally {
      long waited = System.nanoTime() - start;
      nanosLeft -= waited;
      WAITED.add(waited);
    }
  }

  private static <T> T as(
      UserGroupInformation user, ClassLoader loader, PrivilegedExceptionAction<T> work)
      throws IOException, InterruptedException {
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return user.doAs(work);
    } finally {
      Thread.currentThread().setContextClassLoader(Worker.class.getClassLoader());
    }
  }

  private static Unavailable late() {
    return new Unavailable("the deadline has passed");
  }
}
