package io.propolis.estimate.model;

/** What the rows of a scan cannot exceed. Unlike an estimate, no answer rests on a sample. */
public interface TableBounds {
  double UNBOUNDED = Double.POSITIVE_INFINITY;

  /** Knows nothing of the columns. */
  static TableBounds ofRows(double rows) {
    return () -> rows;
  }

  double rows();

  /** Bounds the length of all strings of a column together. */
  default double bytes(String column) {
    return UNBOUNDED;
  }

  /** Bounds the length of any one string. */
  default double longest(String column) {
    return UNBOUNDED;
  }

  /** Bounds the rows that share one value other than NULL. */
  default double repeats(String column) {
    return UNBOUNDED;
  }

  /** Bounds the distance between the least and the greatest integer or date. */
  default double span(String column) {
    return UNBOUNDED;
  }
}
