package io.propolis.sandbox.hive;

/** Hive refused a statement or failed to run it. The message is Hive's, less stack frames. */
public final class StatementException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StatementException(String message, Throwable cause) {
    super(message.replaceAll("\n\t(at |\\.\\.\\. \\d+ more).*", "").strip(), cause);
  }
}
