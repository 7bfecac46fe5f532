package io.propolis.cli.conformance;

/**
 * Two implementations give different results.
 *
 * @param subject the function, operator or format, without its types
 * @param types the types on which they differ
 * @param example a value, and what each gives for it
 * @param guarded whether the plugin knows better than to take the two for equal
 */
record Disagreement(String subject, String types, String example, boolean guarded) {
  static final String FAILS = " fails: ";

  static final String GUARDED = "guards";

  String verdict() {
    return guarded ? GUARDED : isFault() ? "MISSES" : "tries again";
  }

  /** A failure gives no wrong row, and a rewritten statement gets its second try. */
  boolean isFault() {
    return !guarded && !example.contains(FAILS);
  }
}
