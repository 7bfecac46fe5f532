package io.propolis.hive;

/**
 * Ends a compilation whose rewrites are right but unwelcome, so that it starts again without them.
 * It is no fault, so {@code propolis.strict} does not stand in its way.
 */
final class Withdrawal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Withdrawal(String reason) {
    super(reason);
  }
}
