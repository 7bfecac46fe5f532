package io.propolis.sandbox.hive;

/** Hive refused a statement or failed to run it. The message is Hive's. */
public final class StatementException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StatementException(String message, Throwable cause) {
    super(message, cause);
  }
}
