package io.propolis.api.spi;

/** A failure that the engine itself found, or one with which it fails a statement. */
public final class PlanningFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public PlanningFailure(String message) {
    super(message);
  }

  /**
   * Hive would show a cause's message in place of this one, so the cause is attached as suppressed.
   */
  public PlanningFailure(String message, Throwable cause) {
    super(message);
    addSuppressed(cause);
  }

  /** Describes any failure: one of these by its message alone, another with its class. */
  public static String describe(Throwable failure) {
    return failure instanceof PlanningFailure
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }
}
