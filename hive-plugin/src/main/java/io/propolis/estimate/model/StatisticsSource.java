package io.propolis.estimate.model;

import io.propolis.api.Estimate;
import java.util.Optional;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;

/** Where estimates start: what is known of tables, and what Hive will broadcast. */
public interface StatisticsSource {
  /** The statistics of what one scan reads. */
  interface TableFacts {
    Estimate rows();

    Column column(int index);

    /** Returns whether every row of these partitions passes a conjunct of the filter. */
    boolean isPrunedBy(RexNode conjunct);

    TableBounds bounds();

    /** Returns some of these rows, unless they are not to be read. */
    Optional<Sample> sample();
  }

  /**
   * Describes the partitions that a filter on the scan leaves; given TRUE, all that the plan reads.
   */
  TableFacts table(TableScan scan, RexNode filter);

  /** Returns the most bytes that a map join may hold; 0 if map joins are off. */
  long broadcastBytes();
}
