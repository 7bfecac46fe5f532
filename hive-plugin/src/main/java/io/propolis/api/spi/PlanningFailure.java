package io.propolis.api.spi;

/** A failure that the engine itself found. Its message holds nothing from the user's query. */
public final class PlanningFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public PlanningFailure(String message) {
    super(message);
  }

  public PlanningFailure(String message, Throwable cause) {
    super(message, cause);
  }

  /** Describes any failure: one of these by its message alone, another with its class. */
  public static String describe(Throwable failure) {
    return failure instanceof PlanningFailure
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }
}
