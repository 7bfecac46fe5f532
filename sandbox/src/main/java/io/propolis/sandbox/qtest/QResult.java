package io.propolis.sandbox.qtest;

/**
 * How one file fared.
 *
 * @param detail what is wrong, or why it was skipped
 */
public record QResult(Status status, String detail) {
  /** The verdict. */
  public enum Status {
    PASSED,
    WRITTEN,
    SKIPPED,
    FAILED
  }
}
