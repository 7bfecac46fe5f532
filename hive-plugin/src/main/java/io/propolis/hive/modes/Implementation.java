package io.propolis.hive.modes;

/** One of the ways in which Hive computes something. */
public enum Implementation {
  ROW_MODE("in row mode"),
  VECTORIZED("vectorized"),
  MERGE_JOIN("in a merge join"),
  HASH_JOIN("in a hash join"),
  VECTORIZED_HASH_JOIN("in a vectorized hash join");

  private final String words;

  Implementation(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}
