package io.propolis.estimate.metastore;

import io.propolis.api.Estimate;
import io.propolis.estimate.model.Effort;
import io.propolis.estimate.model.Sample;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/** What the files of a partition set show. Each answer is read when it is first asked for. */
public interface TableSample {
  /** The most columns of one table that a statement reads. */
  int MAX_COLUMNS = 48;

  /** Counts the rows if the metastore's count is missing or stale, and is empty otherwise. */
  Optional<Estimate> recount();

  /** Returns whether the rows of every file were counted, so that none can hold a surprise. */
  default boolean countsAllFiles() {
    return true;
  }

  /** Returns what the statement's size makes it worth reading rows for. */
  Effort effort();

  /** Describes a column that the files hold. */
  Optional<SampledColumn> column(String name);

  /** Returns sampled rows, for expressions on the columns of a scan. */
  Sample sample(RelNode scan);
}
