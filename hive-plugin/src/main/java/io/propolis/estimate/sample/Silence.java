package io.propolis.estimate.sample;

import java.security.PrivilegedExceptionAction;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.message.Message;

/**
 * Keeps a worker's thread out of the log. Hive's text SerDes log each value that does not parse,
 * Parquet logs footers with their bounds, and some functions log their arguments.
 */
final class Silence extends AbstractFilter {
  private Silence() {}

  /** The filter is in the server's logging configuration only while a read runs. */
  static <T> PrivilegedExceptionAction<T> around(PrivilegedExceptionAction<T> work) {
    return () -> {
      Configuration logging = LoggerContext.getContext(false).getConfiguration();
      Silence filter = new Silence();
      logging.addFilter(filter);
      try {
        return work.run();
      } finally {
        logging.removeFilter(filter);
      }
    };
  }

  private static Result byThread() {
    return Worker.ownsCurrentThread() ? Result.DENY : Result.NEUTRAL;
  }

  @Override
  public Result filter(LogEvent event) {
    return byThread();
  }

  @Override
  public Result filter(Logger logger, Level level, Marker marker, Message text, Throwable cause) {
    return byThread();
  }

  @Override
  public Result filter(Logger logger, Level level, Marker marker, Object text, Throwable cause) {
    return byThread();
  }

  @Override
  public Result filter(Logger logger, Level level, Marker marker, String text, Object... values) {
    return byThread();
  }

  /** Log4j takes filters of one class for equal, and would remove those of other reads too. */
  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
