package io.propolis.estimate.metastore;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;

/** Looks at the files of one statement's tables, within one budget. */
public interface Sampler {
  /** Reads nothing. */
  Sampler NONE = (partitionSet, statement) -> Optional.empty();

  /**
   * Returns nothing for a statement that is small, or a table that cannot or may not be read.
   *
   * @param statement all that the statement reads, as far as that is known
   */
  Optional<TableSample> tableSample(
      PartitionSet partitionSet, Supplier<List<PartitionSet>> statement);

  /** Returns nothing unless every partition could be listed. */
  default Optional<Listing> listAll(PartitionSet partitionSet) {
    return Optional.empty();
  }

  /** Returns whether a Parquet file is seen to hold a column with another type than the table's. */
  default boolean isRetyped(PartitionSet partitionSet, String column) {
    return false;
  }

  /** Returns how long the statement has waited for it. */
  default long nanosSpent() {
    return 0;
  }

  /** Returns whether it has used up {@code propolis.sample.seconds}. */
  default boolean hasMissedDeadline() {
    return false;
  }

  /** Found by {@code ServiceLoader}. The fuzzer has one that falsifies every estimate. */
  interface Decorator {
    Sampler around(Sampler sampler, HiveConf conf);
  }
}
