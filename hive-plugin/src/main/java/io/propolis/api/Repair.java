package io.propolis.api;

/**
 * Marks a rule that corrects rows which stock Hive gets wrong. A pass of repairs runs on every
 * statement, has no limits, and is never rolled back: if it fails, the statement fails.
 */
public interface Repair {
  /**
   * Names the fault in Hive's tracker.
   *
   * @return such as {@code HIVE-29176}; by default an empty string, for no ticket
   */
  default String ticket() {
    return "";
  }
}
