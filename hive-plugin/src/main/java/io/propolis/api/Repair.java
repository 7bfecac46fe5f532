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

  /**
   * Names the first version of Hive that has the fault.
   *
   * @return such as {@code 4.1}; by default an empty string, for the oldest that is supported
   */
  default String brokenIn() {
    return "";
  }

  /**
   * Names the first version of Hive that no longer has the fault. The repair still runs there; the
   * tests hold stock Hive to this range.
   *
   * @return such as {@code 4.2}; by default an empty string, for none
   */
  default String fixedIn() {
    return "";
  }
}
