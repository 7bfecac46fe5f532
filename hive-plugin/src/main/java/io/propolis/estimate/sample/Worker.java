package io.propolis.estimate.sample;

import java.security.PrivilegedExceptionAction;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.com.google.common.cache.Cache;
import org.apache.hive.com.google.common.cache.CacheBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one statement's reads on other threads, as its user, and stops them at its deadline. The
 * compiling thread may hold a lock that every session needs.
 *
 * <p>Each read has a thread of its own. A pooled one would keep the class loader and the
 * thread-locals of whichever statement started it.
 */
final class Worker {
  /** Work that needs the session's thread-locals. */
  interface Request<T> {
    T send() throws Unavailable;
  }

  private static final Semaphore THREADS = new Semaphore(16);
  private static final AtomicLong STARTED = new AtomicLong();

  /**
   * The end of each read that passed a deadline, by what it waits for. Until then, or for a minute,
   * no other statement waits for the same.
   */
  private static final Cache<String, CountDownLatch> OVERDUE =
      CacheBuilder.newBuilder().expireAfterWrite(1, TimeUnit.MINUTES).build();

  private static final Logger LOG = LoggerFactory.getLogger("io.propolis");

  private static final class ReadThread extends Thread {
    final CountDownLatch ended = new CountDownLatch(1);

    /** Outlasts the interrupt, which a library may swallow. */
    volatile boolean abandoned;

    ReadThread(Runnable read) {
      super(read, "propolis-sample-" + STARTED.incrementAndGet());
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        super.run();
      } finally {
        THREADS.release();
        ended.countDown();
      }
    }
  }

  private final UserGroupInformation user;
  private final long nanos;
  private long nanosLeft;

  Worker(UserGroupInformation user, int seconds) {
    this.user = user;
    nanos = TimeUnit.SECONDS.toNanos(seconds);
    nanosLeft = nanos;
  }

  long nanosSpent() {
    return nanos - nanosLeft;
  }

  boolean isLate() {
    return nanosLeft <= 0;
  }

  static boolean ownsCurrentThread() {
    return Thread.currentThread() instanceof ReadThread;
  }

  /** Ends a read that its statement no longer waits for. Every loop over rows or files calls it. */
  static void stopIfAbandoned() throws Unavailable {
    if (ownsCurrentThread() && ((ReadThread) Thread.currentThread()).abandoned) {
      throw late();
    }
  }

  /**
   * Waits for some work until the deadline, and interrupts it then.
   *
   * @param resource what it may hang on: a file system, or the processor
   */
  <T> T run(String resource, PrivilegedExceptionAction<T> work) throws Unavailable {
    CountDownLatch overdue = OVERDUE.getIfPresent(resource);
    if (overdue != null && overdue.getCount() > 0) {
      throw new Unavailable(resource + " has yet to answer an earlier request");
    }
    return runHere(() -> await(resource, new FutureTask<>(() -> user.doAs(Silence.around(work)))));
  }

  /** Counts a request's time against the deadline. It cannot be stopped, but none starts late. */
  <T> T runHere(Request<T> request) throws Unavailable {
    if (isLate()) {
      throw late();
    }
    long start = System.nanoTime();
    try {
      return request.send();
    } finally {
      nanosLeft -= System.nanoTime() - start;
    }
  }

  private <T> T await(String resource, FutureTask<T> task) throws Unavailable {
    ReadThread thread = start(task);
    try {
      if (thread.ended.await(nanosLeft, TimeUnit.NANOSECONDS)) {
        return task.get();
      }
      OVERDUE.put(resource, thread.ended);
      LOG.warn("Propolis plans without some estimates, since {} was too slow", resource);
      throw late();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Unavailable("the statement was cancelled");
    } catch (ExecutionException e) {
      throw Unavailable.of(e);
    } finally {
      thread.abandoned = true;
      task.cancel(true);
    }
  }

  private static ReadThread start(Runnable read) throws Unavailable {
    ReadThread thread = new ReadThread(read);
    if (THREADS.tryAcquire()) {
      try {
        thread.start();
        return thread;
      } catch (OutOfMemoryError noMoreThreads) {
        THREADS.release();
      }
    }
    throw new Unavailable("all threads for sampling are busy");
  }

  private static Unavailable late() {
    return new Unavailable("the deadline has passed");
  }
}
