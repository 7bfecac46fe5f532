package io.propolis.estimate.sample;

import org.apache.hadoop.ipc.RemoteException;
import org.apache.hive.com.google.common.base.Throwables;

/**
 * An estimate cannot be had. The message is for EXPLAIN, and never holds a value of the table's.
 */
final class Unavailable extends Exception {
  private static final long serialVersionUID = 1;

  private static final String TOO_LARGE = "it is too large to decode";

  Unavailable(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  static Unavailable tooLarge() {
    return new Unavailable(TOO_LARGE);
  }

  static Unavailable changed() {
    return new Unavailable("a file has changed");
  }

  /** Names only the kind of failure, since a reader's message may quote what it read. */
  static Unavailable of(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    // HDFS sends every kind of failure as this one class.
    if (root instanceof RemoteException) {
      root = ((RemoteException) root).unwrapRemoteException();
    }
    return root instanceof Unavailable
        ? (Unavailable) root
        : new Unavailable("reading failed with " + root.getClass().getSimpleName());
  }

  /** Returns whether the same files will always give this refusal, so that it may be cached. */
  boolean isLasting() {
    return reason().equals(TOO_LARGE);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
