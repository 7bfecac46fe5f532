package io.propolis.sandbox.qtest;

import io.propolis.sandbox.hive.EmbeddedHive;
import io.propolis.sandbox.io.InputException;

/** What to do with a file's output. */
public enum Mode {
  /** Compares all of it with the golden file. */
  COMPARE,

  /** Compares only the rows of queries, for a Hive whose plans are not the golden file's. */
  ROWS_ONLY,

  /** Saves it as the golden file. */
  OVERWRITE;

  /** The version whose plans the project's golden files hold. */
  private static final String GOLDEN_VERSION = "4.1.0";

  /** Any other Hive than that of the golden files is held to their rows alone. */
  public static Mode of(boolean rowsOnly, boolean overwrite) {
    boolean otherHive = !EmbeddedHive.version().equals(GOLDEN_VERSION);
    if (overwrite && (rowsOnly || otherHive)) {
      throw new InputException("Golden files are written by a full run on Hive " + GOLDEN_VERSION);
    }
    if (overwrite) {
      return OVERWRITE;
    }
    return rowsOnly || otherHive ? ROWS_ONLY : COMPARE;
  }
}
