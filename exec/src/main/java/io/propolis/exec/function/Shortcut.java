package io.propolis.exec.function;

/**
 * A quick way to the result of one call, for the rows on which it is plain what Hive's row mode
 * gives. It reads the operands of its {@link Call}, and is not asked about a row in which one is
 * NULL: the result is then NULL.
 */
interface Shortcut {
  /** Sets the row's result, or else returns false, having set nothing, to leave the row to Hive. */
  boolean compute(int row, Result result);

  /** A shortcut that is asked about NULL operands too. */
  interface OfNulls extends Shortcut {}
}
