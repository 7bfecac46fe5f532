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

  /** Returns the message alone, which reads as a sentence in warnings. */
  @Override
  public String toString() {
    return String.valueOf(getMessage());
  }
}
