package io.propolis.sandbox.io;

import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Tells the user that a long step is still going. A short step prints nothing. */
public final class Progress {
  private static final long FIRST_MILLIS = 2_000;
  private static final long EVERY_MILLIS = 15_000;

  private Progress() {}

  /** Runs the step, naming it on {@code err} from time to time. */
  public static <T> T during(PrintWriter err, String step, Supplier<T> work) {
    long start = System.nanoTime();
    Timer timer = new Timer("progress", true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            err.printf("%s ... %d s%n", step, seconds);
          }
        },
        FIRST_MILLIS,
        EVERY_MILLIS);
    try {
      return work.get();
    } finally {
      timer.cancel();
    }
  }
}
