package io.propolis.estimate.metastore;

import io.propolis.estimate.model.TableBounds;

/** What a listing of every partition in a set shows. */
public final class Listing {
  /** Whether each has, to the byte, the size that the metastore knows. */
  final boolean hasCountedSizes;

  /** It opens the files when it is first asked. */
  final TableBounds files;

  public Listing(boolean hasCountedSizes, TableBounds files) {
    this.hasCountedSizes = hasCountedSizes;
    this.files = files;
  }
}
