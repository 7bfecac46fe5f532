package io.propolis.hive.statement;

/**
 * Ends a compilation whose rewrites are right but unwelcome, so that it starts again without them.
 * It is no fault, so {@code propolis.strict} does not stand in its way.
 */
final class Withdrawal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whether only the sharing of joins is withdrawn, and the other rewrites may act again. */
  final boolean sparesOthers;

  Withdrawal(String reason) {
    this(reason, false);
  }

  Withdrawal(String reason, boolean sparesOthers) {
    super(reason);
    this.sparesOthers = sparesOthers;
  }
}
