package io.propolis.hive.sample;

/**
 * An estimate cannot be had. The message is for EXPLAIN, and never holds a value of the table's.
 */
final class Unavailable extends Exception {
  private static final long serialVersionUID = 1;

  Unavailable(String reason) {
    super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
  }

  /** Names only the kind of failure, since a reader's message may quote what it read. */
  static Unavailable of(Throwable failure) {
    return failure instanceof Unavailable
        ? (Unavailable) failure
        : new Unavailable("reading failed with " + failure.getClass().getSimpleName());
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
